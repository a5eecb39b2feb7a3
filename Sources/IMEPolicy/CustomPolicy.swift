import IMECore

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

extension Policy {
    package init(custom: any CustomPolicy) { self.init(plan: CustomPlan(policy: custom), description: custom.name) }
}

private struct CustomPlan: PolicyPlan {
    let policy: any CustomPolicy
    let inventsTexts = true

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

    mutating func answered(_ ask: Ask, _ answer: AnswerKind, at now: Double) -> Reaction { gate.answered(ask, answer) }

    private mutating func perform(_ actions: [PolicyAction], at now: Double) {
        for action in actions {
            switch action {
            case .ask(let text):
                var request = host.request(for: reading.text)
                request.text = text
                asks.append((now, host.query(for: request)))
            case .startTimer(let milliseconds): timer = milliseconds == .infinity ? nil : now + max(0, milliseconds)
            case .cancelTimer: timer = nil
            }
        }
    }
}
