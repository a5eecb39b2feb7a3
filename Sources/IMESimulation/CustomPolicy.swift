import IMECore
import IMEPolicy
import IMETrace

/// A policy of your own, as a state machine. Make it a struct: every trace starts from a fresh copy.
public protocol CustomPolicy: Sendable {
    /// Names the run in a baseline.
    var name: String { get }
    mutating func edited(_ field: FieldState, at now: Double) -> [PolicyAction]
    mutating func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction]
}

extension CustomPolicy {
    public mutating func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [] }
}

#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum PolicyAction: Sendable {
    /// Searches for a text, with the field's tokens and scope.
    case ask(String)
    /// Starts the policy's one timer, or starts it again.
    case startTimer(milliseconds: Double)
    case cancelTimer
}

typealias PlannedAsk = (time: Double, query: Query)

/// Runs a custom policy through one trace. It sees no answers, so its asks can be listed before the replay.
struct AskPlanner {
    private var policy: any CustomPolicy
    private var deadline = Double.infinity
    private var moment: Moment?
    private var firings = 0
    private(set) var asks: [PlannedAsk] = []

    init(_ policy: any CustomPolicy) { self.policy = policy }

    mutating func edited(_ new: Moment, queries: inout QueryTable) throws {
        try fireTimers(before: new.time, queries: &queries)
        moment = new
        perform(policy.edited(new.searchedField, at: new.time), at: new.time, queries: &queries)
    }

    mutating func fireTimers(before time: Double, queries: inout QueryTable) throws {
        while deadline < time, let moment {
            firings += 1
            guard firings <= Limit.events.maximum else {
                throw InputError("the policy \(quoted(policy.name)) never lets its timer stop")
            }
            let now = deadline
            deadline = .infinity
            perform(policy.timerFired(moment.searchedField, at: now), at: now, queries: &queries)
        }
    }

    private mutating func perform(_ actions: [PolicyAction], at now: Double, queries: inout QueryTable) {
        for action in actions {
            switch action {
            case .ask(let text):
                asks.append(
                    (
                        now,
                        queries.query(
                            for: SearchRequest(text: text, tokens: moment?.searchedTokens ?? [], scope: moment?.scope))
                    ))
            case .startTimer(let milliseconds): deadline = now + max(0, milliseconds)
            case .cancelTimer: deadline = .infinity
            }
        }
    }
}

/// Makes the planned asks at their times.
struct PlannedSession: PolicySession {
    var asks: ArraySlice<PlannedAsk>
    var gate = AnswerGate()

    var deadline: Double { asks.first?.time ?? .infinity }

    func edited(_ field: FieldReading, at now: Double) -> Reaction { .nothing }
    mutating func timerFired(at now: Double) -> Reaction { gate.ask(asks.removeFirst().query) }
    mutating func answered(_ ask: Ask, _ answer: AnswerKind) -> Reaction { gate.answered(ask, answer) }
}
