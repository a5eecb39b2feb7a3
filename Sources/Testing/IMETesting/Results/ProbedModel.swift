import IMEAudit
import IMEMeasurement
import IMEPolicy

/// A view model as the audit's probes see it.
@MainActor
final class ProbedModel: ProbedBox {
    nonisolated let abilities: BoxAbilities
    /// What each probe led to, for the timeline of a fault.
    private(set) var logs: [Probe: BoxLog] = [:]
    private let player: any Player

    /// Makes one model first, to see what its box is wired to.
    init(_ player: any Player, of harness: Harness, in time: Harness.Time) async throws {
        self.player = player
        let noKeys = Script(id: "before any key", moments: [], start: 0, end: 0, isProbe: true)
        let blank = try await player.play([noKeys])[0]
        var abilities = BoxAbilities()
        // The one order that the harness plays: the key first, while the text is still marked.
        abilities.orders = blank.takesKeys ? [.linux] : []
        abilities.readsTextBack = !blank.log.texts.isEmpty
        abilities.latency = harness.latency.median
        abilities.timeTolerance = time == .virtualTime ? 0 : 40
        self.abilities = abilities
    }

    func play(_ probes: [Probe]) async throws -> [BoxLog] {
        let played = try await player.play(probes.map(Script.init)).map(\.log)
        logs.merge(zip(probes, played)) { $1 }
        return played
    }
}
