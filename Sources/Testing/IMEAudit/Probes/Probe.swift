import IMEMeasurement
import IMEPolicy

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
        /// Selecting all, and erasing it.
        case clear
        /// The IME commits at this key, and then lets it through.
        case passedOnKey
        /// The step's key with no IME in the way, whatever it makes the browser do.
        case ordinaryKey
    }

    package struct Step: Hashable, Sendable {
        package var time: Double
        package var input: Input
        /// As a script writes it: `k`, `Space`.
        package var key: String
        /// What the field should hold afterwards.
        package var field: FieldState
        package var order = KeyOrder.linux
        /// For how long to log all that follows. From the first such step on, nothing may reach a real server.
        package var watch: Double?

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
    package var language = InputLanguage.japanese

    package var moments: [Moment] { steps.map { Moment(time: $0.time, cause: $0.key, field: $0.field) } }

    /// The keys as a script writes them. A recording that notes no keys shows its states instead.
    package var keys: String {
        guard steps.contains(where: { !$0.key.isEmpty }) else {
            return steps.map { $0.field.before + ($0.field.isComposing ? "[\($0.field.marked)]" : "") }
                .joined(separator: " → ")
        }
        return steps.map { step in
            if step.input == .paste { return "{Paste \(step.field.text)}" }
            return step.key.count > 1 && step.key.first?.isUppercase == true ? "{\(step.key)}" : step.key
        }.joined()
    }
}

extension Probe {
    /// A whole search, with the keys that it notes.
    package init(typing moments: [Moment], in order: KeyOrder = .linux) {
        // Where a trace notes its keys, an edit without one was made by the mouse or a finger.
        let notesKeys = moments.contains { !$0.cause.isEmpty }
        let steps = moments.oneForEachKey.map {
            Step(time: $0.time, input: notesKeys && $0.cause.isEmpty ? .keyless : .key, key: $0.cause, field: $0.field)
        }
        self.init(steps: steps, start: moments.first?.time ?? 0)
        for index in steps.indices { self.steps[index].order = order }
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
    /// Platforms and logs may report a key that commits in several steps. They are merged into one, because the browser
    /// makes its own steps from each key.
    fileprivate var oneForEachKey: [Moment] {
        var keys: [Moment] = []
        for moment in self {
            guard let last = keys.last, keys.dropLast().last?.field.isComposing == true,
                last.field.isComposing != moment.field.isComposing, moment.belongsToKey(of: last)
            else {
                keys.append(moment)
                continue
            }
            keys[keys.count - 1] = Moment(time: last.time, cause: last.cause, field: moment.field)
        }
        return keys
    }
}

extension Moment {
    /// A further step of a key either names that key at the same instant, or names none and follows within 30 ms.
    fileprivate func belongsToKey(of earlier: Moment) -> Bool {
        guard !earlier.cause.isEmpty else { return false }
        return cause.isEmpty ? time - earlier.time <= 30 : time == earlier.time && cause == earlier.cause
    }
}
