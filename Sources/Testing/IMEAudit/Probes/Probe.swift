import IMEPolicy

/// A search box that probes can be typed into: a web page, or an app's view model.
package protocol ProbedBox: Sendable {
    var abilities: BoxAbilities { get }
    /// Types each probe into a fresh box, in any order or side by side, and returns the results in the probes' order.
    func play(_ probes: [Probe]) async throws -> [ProbeResult]
}

/// What a box lets a probe do and see. A fault that needs more is reported as not tried.
package struct BoxAbilities: Sendable {
    /// Empty if the box takes no Enter.
    package var enterOrders: [KeyOrder] = []
    package var escapeOrders: [KeyOrder] = []
    package var readsTextBack = false
    /// Whether `Probe.hold` is obeyed.
    package var holdsAnswers = true
    /// Whether `Probe.gathersEvidence` makes any difference.
    package var givesEvidence = false
    /// How long an answer takes when it is not held.
    package var latency = 80.0
    /// How far a time may be off: 0 on a virtual clock.
    package var timeTolerance = 0.0

    package init() {}
}

/// The order of events around a key that ends a composition, and what the key event says.
package enum KeyOrder: String, CaseIterable, Sendable {
    case linux, macos, safari

    /// The others are reported by their users, and only played here.
    package var isMeasured: Bool { self == .linux }
}

/// A few inputs at fixed times, in milliseconds from the moment that the box is ready.
package struct Probe: Hashable, Sendable {
    package enum Input: Hashable, Sendable {
        /// A key that means nothing to the app, even where it commits or cancels.
        case key
        /// No key at all, as when a candidate is tapped.
        case keyless
        case paste
        /// The Enter that confirms the marked text.
        case enter(KeyOrder)
        /// The Escape that cancels it.
        case escape(KeyOrder)
    }

    package struct Step: Hashable, Sendable {
        package var time: Double
        package var input: Input
        /// As a script writes it: `k`, `Space`.
        package var key: String
        /// What the field should hold afterwards.
        package var field: FieldState
    }

    /// Requests sent before `sentBefore` are answered at `until`, in the order asked.
    package struct Hold: Hashable, Sendable {
        package var sentBefore: Double
        package var until: Double
    }

    package var steps: [Step]
    /// The box is watched until then.
    package var end: Double
    package var hold: Hold?
    /// Whether to report the effects of the last step. Nothing that it causes may then reach a real server.
    package var watchesLastStep = false
    /// Whether the result will be shown to the user, and so is worth a picture and source lines.
    package var gathersEvidence = false
}
