/// Matches a text that was converted a word at a time, so that kana comes before kanji or Latin: やまだ太郎, 皮ふ科.
///
/// Each run of kana is in the name or in the reading, and every other run is in the name, in order. Nothing says which
/// kana belong to which kanji, so the bounds are generous. Whatever matches, its start matches too.
struct Interleaving {
    /// How often a text may go from kana to something else. It bounds the search.
    static let mostSwitches = 4
    /// The most kana that one character of a name is read as.
    static let longestReading = 6

    let typed: Glyphs
    let name: Glyphs
    let reading: Glyphs

    /// Where the match starts, in the name or in the reading.
    var offset: Int? {
        let inName = name.indices.first { matchesName(from: 0, at: $0, read: 0) }
        guard typed[0].isKana, inName != 0 else { return inName }
        let run = run(from: 0)
        let inReading = reading.indices.first { start in
            let read = start + run.count
            return has(run, in: reading, at: start) && returnsToName(from: run.upperBound, at: 1...2 * read, read: read)
        }
        return inReading ?? inName
    }

    /// Whether the run from `index` is in the name at `place`, and the rest follows. The reading is spent up to `read`.
    private func matchesName(from index: Int, at place: Int, read: Int) -> Bool {
        let run = run(from: index)
        guard has(run, in: name, at: place) else { return false }
        let next = run.upperBound
        let place = place + run.count
        let read = read + run.count / 2
        return next == typed.count || matchesName(from: next, at: place, read: read)
            || (typed[next].isKana && matchesReading(from: next, at: place, read: read))
    }

    /// Whether the kana from `index` read the name from `place` on, and the rest follows.
    private func matchesReading(from index: Int, at place: Int, read: Int) -> Bool {
        let run = run(from: index)
        let starts = stride(from: max(1, read), through: min(Self.longestReading * place, reading.count), by: 1)
        guard place < name.count, let start = starts.first(where: { has(run, in: reading, at: $0) }) else {
            return false
        }
        return run.upperBound == typed.count
            || returnsToName(from: run.upperBound, at: place + 1...place + 2 * run.count, read: start + run.count)
    }

    private func returnsToName(from index: Int, at places: ClosedRange<Int>, read: Int) -> Bool {
        // Kanji need some of the reading left for them. Readings often leave out Latin letters and digits.
        let kanji = typed[run(from: index)].count(where: \.isKanji)
        guard kanji == 0 || kanji < 2 * (reading.count - read) else { return false }
        return places.contains { place in
            guard place < name.count, read <= Self.longestReading * place else { return false }
            let skipsKana = name[place - 1].isKana && !typed[index - 1].mayMean(name[place - 1])
            return !skipsKana && matchesName(from: index, at: place, read: read)
        }
    }

    /// As far as the glyphs are all kana, or none.
    private func run(from index: Int) -> Range<Int> {
        index..<(typed[index...].firstIndex { $0.isKana != typed[index].isKana } ?? typed.count)
    }

    private func has(_ run: Range<Int>, in text: Glyphs, at start: Int) -> Bool {
        start + run.count <= text.count && run.allSatisfy { typed[$0].mayMean(text[start + $0 - run.lowerBound]) }
    }
}

extension ArraySlice<Glyph> {
    /// Whether the glyph at this index is no kana, and follows one.
    func leavesKana(at index: Int) -> Bool { index > startIndex && !self[index].isKana && self[index - 1].isKana }

    /// Cut wherever it goes into kana or out of it.
    var runsByScript: [ArraySlice<Glyph>] {
        let cuts = indices.filter { $0 == startIndex || self[$0].isKana != self[$0 - 1].isKana }
        return zip(cuts, cuts.dropFirst() + [endIndex]).map { self[$0..<$1] }
    }
}
