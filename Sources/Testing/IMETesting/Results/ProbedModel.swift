import IMEAudit
import IMEMeasurement
import IMEPolicy

/// A view model as the audit's probes see it.
@MainActor
final class ProbedModel: ProbedBox {
    nonisolated let abilities: BoxAbilities
    private let player: any Player

    /// Makes one model first, to see what its box is wired to.
    init(_ player: any Player, of harness: Harness, in time: Harness.Time) async throws {
        self.player = player

        let blank = try await player.play([Script(id: "before any key", moments: [], start: 0, end: 0, isProbe: true)])[
            0]
        var abilities = BoxAbilities()
        // The one order that the harness plays: the key first, while the text is still marked.
        abilities.orders = blank.takesKeys ? [.linux] : []
        abilities.readsTextBack = !blank.log.texts.isEmpty
        abilities.latency = harness.latency.median
        abilities.timeTolerance = time == .virtualTime ? 0 : 40
        self.abilities = abilities
    }

    func play(_ probes: [Probe]) async throws -> [BoxLog] { try await player.play(probes.map(Script.init)).map(\.log) }
}
