import IMEMeasurement
import IMEPolicy

/// A search box that probes can be typed into: a web page, or an app's view model.
package protocol ProbedBox: Sendable {
    var abilities: BoxAbilities { get }
    /// Types each probe into a fresh box, in any order or side by side, and returns the logs in the probes' order.
    func play(_ probes: [Probe]) async throws -> [BoxLog]
    /// Plays a fault's probes again, for pictures and the line to blame.
    func evidence(of fault: Fault) async throws -> Fault.Evidence
}

extension ProbedBox {
    package func evidence(of fault: Fault) async throws -> Fault.Evidence { Fault.Evidence() }
}

/// What a box lets a probe do and see. A fault that needs more is reported as not tried.
package struct BoxAbilities: Sendable {
    /// Empty if the box hears of no keys.
    package var orders: [KeyOrder] = []
    package var readsTextBack = false
    /// How long an answer takes when it is not held.
    package var latency = 80.0
    /// How far a time may be off: 0 on a virtual clock.
    package var timeTolerance = 0.0

    package init() {}
}

/// Inputs at fixed times: a few that test for a fault, or a whole search.
package struct Probe: Hashable, Sendable {
    package enum Input: Hashable, Sendable {
        /// The step's own key.
        case key
        /// A key that means nothing to the app, though it does the same to the text.
        case neutralKey
        /// No key at all, as when a candidate is tapped.
        case keyless
        case paste
    }

    package struct Step: Hashable, Sendable {
        package var time: Double
        package var input: Input
        /// As a script writes it: `k`, `Space`.
        package var key: String
        /// What the field should hold afterwards.
        package var field: FieldState
        package var order = KeyOrder.linux

        package init(time: Double, input: Input, key: String, field: FieldState) {
            self.time = time
            self.input = input
            self.key = key
            self.field = field
        }
    }

    /// Requests sent before `sentBefore` are answered at `until`, in the order asked.
    package struct Hold: Hashable, Sendable {
        package var sentBefore: Double
        package var until: Double
    }

    package var steps: [Step]
    /// When the box is ready.
    package var start = 0.0
    /// The box is watched until then, or else until it has gone quiet.
    package var end: Double?
    package var hold: Hold?
    /// Whether to log the effects of the last step. Nothing that it causes may then reach a real server.
    package var watchesLastStep = false

    package var moments: [Moment] { steps.map { Moment(time: $0.time, cause: $0.key, field: $0.field) } }

    /// As `imesim compose` takes them. A recording that notes no keys shows its states instead.
    package var keys: String {
        guard steps.allSatisfy({ !$0.key.isEmpty }) else {
            return steps.map { $0.field.before + ($0.field.isComposing ? "[\($0.field.marked)]" : "") }
                .joined(separator: " → ")
        }
        return steps.map { $0.key.count == 1 ? $0.key : "{\($0.key)}" }.joined()
    }
}

extension Probe {
    /// A whole search, with the keys that it notes.
    package init(typing moments: [Moment]) {
        // Where a trace notes its keys, an edit without one was made by the mouse or a finger.
        let notesKeys = moments.contains { !$0.cause.isEmpty }
        let steps = moments.oneForEachKey.map {
            Step(time: $0.time, input: notesKeys && $0.cause.isEmpty ? .keyless : .key, key: $0.cause, field: $0.field)
        }
        self.init(steps: steps, start: moments.first?.time ?? 0)
    }

    /// The same with every named key made neutral, so that none of them submits.
    var withNeutralKeys: Probe {
        var probe = self
        for (index, step) in steps.enumerated()
        where step.input == .key && step.key.count > 1 && step.key.lowercased() != "blur" {
            probe.steps[index].input = .neutralKey
        }
        return probe
    }
}

extension [Moment] {
    /// Platforms and logs may report a key that commits in several steps. The browser makes its own.
    fileprivate var oneForEachKey: [Moment] {
        var keys: [Moment] = []
        for moment in self {
            guard let last = keys.last, keys.dropLast().last?.field.isComposing == true,
                last.field.isComposing != moment.field.isComposing,
                moment.cause.isEmpty
                    ? moment.time - last.time <= 30 : moment.time == last.time && moment.cause == last.cause,
                !last.cause.isEmpty
            else {
                keys.append(moment)
                continue
            }
            keys[keys.count - 1] = Moment(time: last.time, cause: last.cause, field: moment.field)
        }
        return keys
    }
}
