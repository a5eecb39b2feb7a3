import IMEMeasurement
import IMEPolicy

/// A box, the words to type into it, and what it has done so far. No probe is played twice.
package final class Prober {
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
    private var logs: [Probe: BoxLog] = [:]
    private var endpoints = SearchEndpoints()

    init(_ box: any ProbedBox, typing: [[Moment]]) async throws {
        self.box = box
        abilities = box.abilities
        pace = Pace(box.abilities)
        longWord = ProbeWord.words(in: typing).first ?? .withPendingLetters
        try await chooseWord(among: ProbeWord.candidates(from: typing))
    }

    var script: ProbeScript { ProbeScript(pace) }

    func play(_ probes: [Probe]) async throws -> [BoxLog] {
        let new = probes.enumerated().filter { logs[$1] == nil && probes.firstIndex(of: $1) == $0 }.map(\.element)
        for (probe, log) in zip(new, new.isEmpty ? [] : try await box.play(new)) {
            logs[probe] = log
            endpoints.learn(from: log)
        }
        return probes.compactMap { logs[$0] }.map(endpoints.marking)
    }

    func play(_ probe: Probe) async throws -> BoxLog { try await play([probe])[0] }

    private func chooseWord(among candidates: [ProbeWord]) async throws {
        var rest = candidates[...]
        // On the wall clock, several probes take no longer than one.
        let batchSize = abilities.timeTolerance == 0 ? 1 : 4
        while !rest.isEmpty {
            let words = rest.prefix(batchSize)
            rest = rest.dropFirst(batchSize)
            for (candidate, log) in zip(words, try await play(words.map { script.pasting($0.text).probe })) {
                let rows = log.finalRows
                let changesRows = log.finalRows != log.initialRows
                // A single row that lacks the text may only say that nothing was found.
                let finds = changesRows && (rows.count > 1 || rows.contains { $0.contains(candidate.text) })
                if finds || (changesRows && !showsRows) || (!log.searches.isEmpty && !asks && !showsRows) {
                    word = candidate
                    showsRows = changesRows
                    asks = !log.searches.isEmpty
                }
                if finds { return }
            }
        }
    }
}
