/// A policy of your own, as a state machine. Make it a struct: every trace starts from a fresh copy.
///
/// `Policy.custom` turns it into a policy for replay and for `SearchDriver`. Times are milliseconds from any origin.
public protocol CustomPolicy: Sendable {
    /// Names the run in a baseline.
    var name: String { get }
    /// How many rows the app fetches with each query, if that is not a screenful. An answer with fewer is complete.
    var rowsPerQuery: Int? { get }
    /// Called at every edit, with the field after it.
    mutating func edited(_ field: FieldState, at now: Double) -> [PolicyAction]
    /// Called when the timer that `startTimer` set runs out.
    mutating func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction]
    /// Called for every answer and failure, before its rows are shown.
    mutating func answered(_ answer: PolicyAnswer, _ field: FieldState, at now: Double) -> [PolicyAction]
}

extension CustomPolicy {
    /// A screenful.
    public var rowsPerQuery: Int? { nil }
    /// Does nothing.
    public mutating func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [] }
    /// Lets the answer be shown, unless that of a later ask has been.
    public mutating func answered(_ answer: PolicyAnswer, _ field: FieldState, at now: Double) -> [PolicyAction] { [] }
}

/// What the backend said to one of a custom policy's asks.
public struct PolicyAnswer: Sendable {
    /// What was asked.
    public let request: SearchRequest
    /// How many rows came; nil if the query failed. Replay counts up to `rowsPerQuery`, or else a screenful.
    public let rowCount: Int?
    /// Whether there were fewer than `rowsPerQuery`, and so every match. Without that, false.
    public let isComplete: Bool
}

/// What a custom policy wants done.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum PolicyAction: Sendable {
    /// Searches for a text, with the field's tokens and scope.
    case ask(String)
    /// Starts the policy's one timer, or starts it again.
    case startTimer(milliseconds: Double)
    /// Stops the timer.
    case cancelTimer
    /// From `answered`: leaves the screen as it is, instead of showing this answer.
    case skipAnswer

    /// Starts the policy's one timer, or starts it again.
    public static func startTimer(_ delay: Duration) -> PolicyAction { .startTimer(milliseconds: delay.inMilliseconds) }
}

extension Policy {
    /// Your own policy, to go wherever a built-in one does. Its name is its description.
    public static func custom(_ policy: any CustomPolicy) -> Policy { Policy(custom: policy) }

    package init(custom: any CustomPolicy) { self.init(plan: CustomPlan(policy: custom), description: custom.name) }
}

private struct CustomPlan: PolicyPlan {
    let policy: any CustomPolicy
    let inventsTexts = true

    var page: Int? { policy.rowsPerQuery.map { min(max($0, 1), 10_000) } }

    func makeSession(for host: any PolicyHost) -> CustomSession { CustomSession(policy: policy, host: host) }
}

/// An event may yield several asks and a reaction holds one, so they queue behind a deadline of that very instant.
private struct CustomSession: PolicySession {
    var policy: any CustomPolicy
    unowned let host: any PolicyHost
    var gate = AnswerGate()
    var reading = FieldReading.empty
    var timer: Double?
    var asks: ArraySlice<(time: Double, query: Query)> = []

    var deadline: Double? { asks.first?.time ?? timer }

    private var field: FieldState { reading.field(holding: host.request(for: reading.text).text) }

    mutating func edited(_ new: FieldReading, at now: Double) -> Reaction {
        reading = new
        perform(policy.edited(field, at: now), at: now)
        return .nothing
    }

    mutating func timerFired(at now: Double) -> Reaction {
        if asks.isEmpty {
            timer = nil
            perform(policy.timerFired(field, at: now), at: now)
        }
        return asks.popFirst().map { gate.ask($0.query) } ?? .nothing
    }

    mutating func answered(_ ask: Ask, _ answer: AnswerKind, at now: Double) -> Reaction {
        let request = host.request(for: ask.query)
        let told: PolicyAnswer
        switch answer {
        case .rows(let count, let areAll):
            told = PolicyAnswer(
                request: request, rowCount: Int(count), isComplete: areAll && policy.rowsPerQuery != nil)
        case .failed: told = PolicyAnswer(request: request, rowCount: nil, isComplete: false)
        }
        let actions = policy.answered(told, field, at: now)
        perform(actions, at: now)
        for case .skipAnswer in actions { return .nothing }
        return gate.answered(ask, answer)
    }

    private mutating func perform(_ actions: [PolicyAction], at now: Double) {
        for action in actions {
            switch action {
            case .ask(let text):
                var request = host.request(for: reading.text)
                request.text = text
                asks.append((now, host.query(for: request)))
            case .startTimer(let milliseconds): timer = milliseconds == .infinity ? nil : now + max(0, milliseconds)
            case .cancelTimer: timer = nil
            case .skipAnswer: break
            }
        }
    }
}
