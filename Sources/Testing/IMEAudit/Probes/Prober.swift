import IMEMeasurement
import IMEPolicy

/// A box, the words to type into it in one language, and what it has done so far. No probe is played twice.
package final class Prober {
    let abilities: BoxAbilities
    let pace: Pace
    let language: InputLanguage
    /// The shortest word that finds rows; failing that, one that the box reacts to at all.
    private(set) var word: ProbeWord
    /// A word of several keys, for what one key cannot show.
    let longWord: ProbeWord
    /// Whether pasting `word` changes the rows.
    private(set) var showsRows = false
    /// Whether it has rows while it is still marked.
    private(set) var showsRowsWhileComposing = false
    /// Whether pasting it sends a search.
    private(set) var asks = false

    private let box: any ProbedBox
    private let kinds: [FaultKind]
    private var logs: [Probe: BoxLog] = [:]
    private var endpoints = SearchEndpoints()
    private var keyExperiment: KeyExperiment?

    /// `typing` supplies Japanese words. `kinds` are all the faults that will be looked for.
    init(_ box: any ProbedBox, language: InputLanguage, typing: [[Moment]], kinds: [FaultKind]) async throws {
        self.box = box
        self.language = language
        self.kinds = kinds
        abilities = box.abilities
        pace = Pace(box.abilities)
        word = language.words.shortest
        let given = Array(ProbeWord.words(in: language == .japanese ? typing : []).prefix(6))
        longWord = given.first ?? language.ordinary
        let starts = given.compactMap(\.starts.first)
        let likely = [word] + starts.prefix(2) + given + language.words.common + [longWord]
        // A short list may hold none of the whole words, and still have a row for a first letter.
        try await chooseWord(among: likely + starts.dropFirst(2))
        guard showsRows else { return }
        showsRowsWhileComposing = try await play(script.typing(word).probe).screens.last?.rows.isEmpty == false
    }

    var script: ProbeScript { ProbeScript(pace, language: language) }

    func play(_ probes: [Probe]) async throws -> [BoxLog] {
        let new = probes.enumerated().filter { logs[$1] == nil && probes.firstIndex(of: $1) == $0 }.map(\.element)
        for (probe, log) in zip(new, new.isEmpty ? [] : try await box.play(new)) {
            logs[probe] = log
            endpoints.learn(from: log)
        }
        return probes.compactMap { logs[$0] }.map(endpoints.marking)
    }

    func play(_ probe: Probe) async throws -> BoxLog { try await play([probe])[0] }

    /// Plays probes that will be asked for one by one, so that the box can run them side by side.
    func playAhead(_ probes: [Probe]) async throws { _ = try await play(probes) }

    /// Leaves text marked, and rows on screen if the box has any, since a key often acts only on a row.
    func typingForRows(_ script: ProbeScript) -> ProbeScript {
        showsRows && !showsRowsWhileComposing ? typingAfterCommit(script) : script.typing(word).pausing
    }

    /// Leaves text marked after some that is committed, which is all that many boxes know of.
    func typingAfterCommit(_ script: ProbeScript) -> ProbeScript {
        script.typing(word).committing().pausing.typing(word)
    }

    /// For a box that acts only on a text of some length. Few rows match this one, whether it is committed or not.
    func typingAfterLongText(_ script: ProbeScript) -> ProbeScript {
        script.pasting(String(repeating: language.ordinary.text, count: 4)).pausing.typing(word)
    }

    /// For a list of people that opens at `@`, and takes keys only while it is open.
    func typingMention(_ script: ProbeScript) -> ProbeScript { script.typingPlain("@").typing(word).pausing }

    func keyFault(by check: any KeyFault.Type) async throws -> Fault? {
        guard !abilities.orders.isEmpty else { throw Obstacle.noKey }
        if keyExperiment == nil { keyExperiment = try await KeyExperiment(lookingFor: kinds, with: self) }
        let found = keyExperiment?.faults.filter { $0.kind.check == check } ?? []
        if found.isEmpty, keyExperiment?.incomplete.contains(where: { $0.check == check }) == true {
            throw Obstacle.lostMarkedText
        }
        var fault = found.first
        fault?.orders = found.flatMap(\.orders)
        return fault
    }

    private func chooseWord(among candidates: [ProbeWord]) async throws {
        // A box without rows has no better word, and one try shows whether it asks.
        let tried = abilities.mayHaveRows ? candidates : [word, longWord]
        // On the wall clock, several probes take no longer than one.
        for words in tried.batches(of: pace.isClockVirtual ? 2 : 4) {
            for (candidate, log) in zip(words, try await play(words.map { script.pasting($0.text).probe })) {
                let rows = log.finalRows
                let changesRows = rows != log.initialRows
                // A single row that lacks the text may only say that nothing was found.
                let finds = changesRows && (rows.count > 1 || rows.contains { $0.contains(candidate.text) })
                let isFirstToChangeRows = changesRows && !showsRows
                let isFirstToAsk = !log.searches.isEmpty && !asks && !showsRows
                if finds || isFirstToChangeRows || isFirstToAsk {
                    word = candidate
                    showsRows = changesRows
                    asks = !log.searches.isEmpty
                }
                if finds { return }
            }
        }
    }
}
