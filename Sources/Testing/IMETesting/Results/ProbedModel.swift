import IMEAudit
import IMEMeasurement
import IMEPolicy

/// A view model as the audit's probes see it.
@MainActor
final class ProbedModel: ProbedBox {
    nonisolated let abilities: BoxAbilities
    /// What each probe led to, for the timeline of a fault.
    private(set) var logs: [Probe: Log] = [:]
    private let player: any Player
    private let visibleRows: Int

    /// Makes one model first, to see what its box is wired to.
    init(_ player: any Player, of harness: Harness, in time: Harness.Time) async throws {
        self.player = player
        visibleRows = harness.visibleRows
        let blank = try await player.play([Script(id: "before any key", moments: [], start: 0, end: 0)])[0]
        var abilities = BoxAbilities()
        // The one order that the harness plays: the key first, while the text is still marked.
        abilities.enterOrders = blank.takesKeys ? [.linux] : []
        abilities.escapeOrders = abilities.enterOrders
        abilities.readsTextBack = !blank.texts.isEmpty
        abilities.latency = harness.latency.median
        abilities.timeTolerance = time == .virtualTime ? 0 : 40
        self.abilities = abilities
    }

    func play(_ probes: [Probe]) async throws -> [ProbeResult] {
        let played = try await player.play(probes.map(Script.init))
        logs.merge(zip(probes, played)) { $1 }
        return zip(probes, played).map { probe, log in
            var result = ProbeResult()
            result.requests = log.requests.map { ProbeResult.Request(time: $0.time, text: $0.text) }
            result.initialRows = Array(log.initialRows.prefix(visibleRows))
            for (time, all) in log.screens where Array(all.prefix(visibleRows)) != result.finalRows {
                result.screens.append(ProbeResult.Screen(time: time, rows: Array(all.prefix(visibleRows))))
            }
            result.texts = log.texts
            if probe.watchesLastStep, let last = probe.steps.last {
                for case (let time, .submitted) in log.events where time >= last.time {
                    result.effects.append(Effect(.submitted))
                }
            }
            return result
        }
    }
}
