/// One search box under one policy, as a pure state machine: methods are events, and results are actions for the
/// caller to run. Replay and `SearchDriver` both run these, so what ships is what was measured.
package protocol PolicySession {
    /// When to call `timerFired`; infinite while no timer runs.
    var deadline: Double { get }
    mutating func edited(_ field: FieldReading, at now: Double) -> Reaction
    mutating func timerFired(at now: Double) -> Reaction
    mutating func answered(_ ask: Ask, _ answer: AnswerKind) -> Reaction
    mutating func screenChanged(hasRows: Bool)
}

extension PolicySession {
    package mutating func screenChanged(hasRows: Bool) {}
}

/// A query on its way to the backend. Later asks have higher tickets, from 1.
@usableFromInline
package struct Ask: Sendable {
    @usableFromInline package let ticket: Int
    package let query: Query
}

package enum AnswerKind: Sendable {
    /// Every matching row is in the answer.
    case complete
    case partial
    case failed
}

/// What the caller is to do after an event: show an answer, send a query, both or neither.
///
/// It is four plain words, which return in registers. Stored as optionals they go through memory, and that stalls
/// the processor for a fifth of a sweep's time.
@usableFromInline
package struct Reaction: Sendable {
    @usableFromInline var shown = Query(id: -1, length: 0)
    /// The query whose rows to show. If it is not the shown one, they have to be narrowed first.
    package private(set) var source = Query.empty
    @usableFromInline var ask = Ask(ticket: 0, query: .empty)

    @inlinable package var show: Query? { shown.id < 0 ? nil : shown }
    @inlinable package var send: Ask? { ask.ticket == 0 ? nil : ask }

    package static var nothing: Reaction { Reaction() }

    static func showing(_ query: Query, from source: Query? = nil) -> Reaction {
        Reaction(shown: query, source: source ?? query)
    }
}
