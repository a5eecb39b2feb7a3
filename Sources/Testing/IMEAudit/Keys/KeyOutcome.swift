import IMEMeasurement

/// All that a box did while one key was watched, apart from taking the edit.
struct KeyOutcome {
    /// For each effect, what it consisted of each time: a line of text that came or went, or nothing in particular.
    private var contents: [Effect: [String]] = [:]
    /// The rows that the key could act on.
    let rows: [String]

    /// The key is the last of `steps`, and the watch began at the first.
    init(in log: BoxLog, of probe: Probe, steps: ClosedRange<Int>) {
        let start = log.keys[steps.lowerBound].typed
        let end = log.keys.dropFirst(steps.upperBound + 1).first?.typed
        func isWatched(_ stamp: BoxLog.Stamp) -> Bool { start < stamp && end.map { stamp < $0 } ?? true }
        func rowsShown(before stamp: BoxLog.Stamp) -> [String] {
            log.screens.last { $0.shown < stamp }?.rows ?? log.initialRows
        }
        rows = rowsShown(before: log.keys[steps.upperBound].typed)
        for act in log.acts where isWatched(act.done) { contents[act.effect, default: []].append(act.content) }
        for effect in log.messages.filter({ isWatched($0.sent) }).compactMap(\.effect) {
            contents[effect, default: []].append("")
        }
        if let text = log.texts.dropFirst(steps.upperBound).first ?? nil,
            text != probe.steps[steps.upperBound].field.text
        {
            contents[Effect(.changedText, text)] = [""]
        }
        let finalRows = end.map(rowsShown) ?? log.finalRows
        if finalRows != rowsShown(before: start) {
            contents[Effect(.changedRows, finalRows.isEmpty ? "0" : "")] = [finalRows.joined(separator: "\n")]
        }
    }

    /// What happened here and in none of the controls.
    func effects(beyond controls: [KeyOutcome]) -> Set<Effect> {
        Set(
            contents.keys.filter { effect in
                let own = contents[effect]?.sorted() ?? []
                let others = controls.map { $0.contents[effect]?.sorted() ?? [] }
                if others.allSatisfy({ Self.extent(of: own) > Self.extent(of: $0) }) { return true }
                // Where the controls differ from each other too, the page is changing by itself or at every key.
                return others.allSatisfy { $0 == others[0] && !Set(own).isSubset(of: $0) }
            })
    }

    /// A line that is replaced counts once, as does one that only comes (`+`) or only goes (`-`).
    private static func extent(of contents: [String]) -> Int {
        let gone = contents.count { $0.hasPrefix("-") }
        return max(gone, contents.count - gone)
    }

    /// What happened in all of the controls, and not at all here.
    func effects(missingFrom controls: [KeyOutcome]) -> Set<Effect> {
        Set(
            controls[0].contents.keys.filter { effect in
                contents[effect] == nil && controls.allSatisfy { $0.contents[effect] != nil }
            })
    }
}
