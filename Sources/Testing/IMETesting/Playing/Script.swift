import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What is typed into one model: a trace of the corpus, or one of the audit's probes.
struct Script: Sendable {
    var id: String
    var target: String?
    /// A moment's cause is its key, or empty if it has none.
    let moments: [Moment]
    /// When the model is made, on the trace's clock.
    let start: Double
    /// When to stop watching. Without it, the model is watched until it settles.
    var end: Double?
    var hold: Probe.Hold?
    /// The times of a probe's keys that are to mean nothing to the model.
    var neutralKeyTimes: Set<Double> = []
    var isProbe = false

    var typing: Typing { Typing(id: id, target: target, eventTimes: moments.map(\.time)) }
    var lastTime: Double { moments.last?.time ?? start }

    /// What the model hears of; nil for a paste, a tap on a candidate or a change of focus.
    func key(behind moment: Moment) -> String? {
        if ["", "Blur", "blur", "focus"].contains(moment.cause) || Self.isTap(moment.cause) { return nil }
        return neutralKeyTimes.contains(moment.time) ? "Unidentified" : moment.cause
    }

    private static func isTap(_ cause: String) -> Bool { cause == "Tap" || cause.hasPrefix("Tap:") }
}

extension Script {
    init(_ trace: Trace, on platform: Platform) throws {
        var field = FieldState()
        let moments = try trace.locating {
            try trace.events.map { event in
                let cause: String
                switch event.content {
                case .state(let state, let key):
                    field = state
                    cause = key ?? ""
                case .key: throw Self.bareKeys(in: trace)
                case .action(let action):
                    guard action.kind == .focus || action.kind == .blur else {
                        throw InputError(
                            "the harness types text only, and cannot \(action.kind.rawValue); replay tokens and scopes "
                                + "with IMESimKit's Simulation")
                    }
                    field = action.kind == .blur ? field.committingMarkedText : field
                    cause = action.label
                }
                return Moment(
                    time: event.time, cause: cause, field: field,
                    reachesShouldChange: !Self.isTap(cause) || platform.tapReachesShouldChange)
            }
        }
        self.init(id: trace.id, target: trace.target, moments: moments, start: moments.first?.time ?? 0)
    }

    init(_ probe: Probe) {
        let moments = probe.steps.map { step in
            Moment(
                time: step.time, cause: step.input == .keyless || step.input == .clear ? "" : step.key,
                field: step.field)
        }
        self.init(id: "probe", moments: moments, start: probe.start, end: probe.end, hold: probe.hold, isProbe: true)
        neutralKeyTimes = Set(probe.steps.filter { $0.input == .neutralKey }.map(\.time))
    }

    private static func bareKeys(in trace: Trace) -> InputError {
        let file = trace.place.map { $0.file.shellQuoted } ?? "KEYS.jsonl"
        return InputError(
            """
            this trace holds bare keys, and IMETesting has no IME to type them into. Turn them into field states once, \
            adding --catalog FILE if they convert to your rows' names:
                imesim compose --corpus \(file) > states.jsonl
            """)
    }
}
