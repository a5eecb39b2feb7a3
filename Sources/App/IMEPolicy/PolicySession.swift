/// One search box under one policy, as a pure state machine: methods are events, and results are actions for the
/// caller to run. Replay and `SearchDriver` both run these, so what ships is what was measured.
package protocol PolicySession {
    /// When to call `timerFired`; nil while no timer runs.
    var deadline: Double? { get }
    mutating func edited(_ field: FieldReading, at now: Double) -> Reaction
    mutating func timerFired(at now: Double) -> Reaction
    mutating func answered(_ ask: Ask, _ answer: AnswerKind, at now: Double) -> Reaction
    mutating func screenChanged(hasRows: Bool)
    /// Whether it would now ignore that ask's answer, so that the query may be aborted.
    func hasGivenUp(ticket: Int) -> Bool
    /// Whether it may show that query's answer again, so that its rows must be kept.
    func remembers(_ query: Query) -> Bool
}

extension PolicySession {
    package mutating func screenChanged(hasRows: Bool) {}
    package func hasGivenUp(ticket: Int) -> Bool { false }
    package func remembers(_ query: Query) -> Bool { false }
}

/// A query on its way to the backend. Later asks have higher tickets.
package struct Ask: Sendable {
    package let ticket: Int
    package let query: Query
}

/// What a session is told of an answer.
package enum AnswerKind: Equatable, Sendable {
    /// `areAll` if every matching row is in the answer.
    case rows(count: Int32, areAll: Bool)
    case failed
}

/// What the caller is to do after an event: show an answer, send a query, both or neither.
package struct Reaction: Sendable {
    /// The rows to show are those of `source`. If that is not `query`, they have to be narrowed first.
    package var show: (query: Query, source: Query)?
    package var send: Ask?

    package static var nothing: Reaction { Reaction() }

    var isNothing: Bool { show == nil && send == nil }
}
