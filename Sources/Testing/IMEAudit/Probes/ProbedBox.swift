import IMEMeasurement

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
    /// It is false for a box whose rows cannot be seen, so that no time is spent looking for a word that finds some.
    package var mayHaveRows = true
    /// How long an answer takes when it is not held.
    package var latency = 80.0
    /// How far a time may be off: 0 on a virtual clock.
    package var timeTolerance = 0.0

    package init() {}
}
