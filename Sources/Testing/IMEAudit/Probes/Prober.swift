import IMEMeasurement
import IMEPolicy

/// A box, the words to type into it, and what it has done so far. No probe is played twice.
final class Prober {
    let abilities: BoxAbilities
    let pace: Pace
    /// The shortest word that finds rows; failing that, one that the box reacts to at all.
    private(set) var word = ProbeWord.shortest
    /// A word of several keys, for what one key cannot show.
    let longWord: ProbeWord
    /// Whether pasting `word` changes the rows.
    private(set) var showsRows = false
    /// Whether pasting it sends a search.
    private(set) var asks = false

    private let box: any ProbedBox
    private var results: [Probe: ProbeResult] = [:]

    init(_ box: any ProbedBox, typing: [[Moment]]) async throws {
        self.box = box
        abilities = box.abilities
        pace = Pace(box.abilities)
        longWord = ProbeWord.words(in: typing).first ?? .withPendingLetters
        try await chooseWord(among: ProbeWord.candidates(from: typing))
    }

    var script: ProbeScript { ProbeScript(pace) }

    func play(_ probes: [Probe]) async throws -> [ProbeResult] {
        var known = Set(results.keys)
        let new = probes.filter { known.insert($0).inserted }
        if !new.isEmpty { results.merge(zip(new, try await box.play(new))) { $1 } }
        return try probes.map { probe in
            guard let result = results[probe] else { throw ServiceError("the search box gave no result for a probe") }
            return result
        }
    }

    func play(_ probe: Probe) async throws -> ProbeResult { try await play([probe])[0] }

    /// Plays a fault's probe again for its picture and source line, beside the probe that shows what was expected.
    func document(_ fault: Fault) async throws -> Fault {
        guard abilities.givesEvidence else { return fault }
        var probes = [fault.probe] + (fault.control.map { [$0] } ?? [])
        for index in probes.indices { probes[index].gathersEvidence = true }
        let shown = try await play(probes)
        var fault = fault
        if case .effects(let effects) = fault.evidence {
            fault.source = effects.lazy.compactMap { shown[0].effectSources[$0] }.first
        }
        fault.source = fault.source ?? fault.kind.sourceRoles.lazy.compactMap { shown[0].sources[$0] }.first
        fault.picture = shown[0].picture
        fault.expectedPicture = shown.dropFirst().first?.picture
        return fault
    }

    private func chooseWord(among candidates: [ProbeWord]) async throws {
        var rest = candidates[...]
        // On the wall clock, several probes take no longer than one.
        let batchSize = abilities.timeTolerance == 0 ? 1 : 4
        while !rest.isEmpty {
            let words = rest.prefix(batchSize)
            rest = rest.dropFirst(batchSize)
            for (candidate, result) in zip(words, try await play(words.map { script.pasting($0.text).probe })) {
                let rows = result.finalRows
                let changesRows = result.finalRows != result.initialRows
                // A single row that lacks the text may only say that nothing was found.
                let finds = changesRows && (rows.count > 1 || rows.contains { $0.contains(candidate.text) })
                if finds || (changesRows && !showsRows) || (!result.requests.isEmpty && !asks && !showsRows) {
                    word = candidate
                    showsRows = changesRows
                    asks = !result.requests.isEmpty
                }
                if finds { return }
            }
        }
    }
}
