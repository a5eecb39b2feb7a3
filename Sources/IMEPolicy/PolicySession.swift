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

/// A query on its way to the backend. Later asks have higher tickets.
package struct Ask: Sendable {
    package let ticket: Int
    package let query: Query
}

package enum AnswerKind: Sendable {
    /// Every matching row is in the answer.
    case complete
    case partial
    case failed
}

package struct Reaction: Sendable {
    package struct Display: Sendable {
        package let query: Query
        /// The query whose rows to use. If it is another one, they have to be narrowed first.
        package let source: Query
    }

    package var show: Display?
    package var send: Ask?

    package static var nothing: Reaction { Reaction() }

    static func showing(_ query: Query, from source: Query? = nil) -> Reaction {
        Reaction(show: Display(query: query, source: source ?? query))
    }
}
