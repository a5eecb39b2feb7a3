/// What each run of pending letters can still become under a romaji table: か, き, く, け, こ or っk… for `k`.
struct PendingLetters: Sendable {
    struct Ending: Hashable, Sendable {
        let glyphs: [Glyph]
        /// True for ん, which `n` becomes with no further key.
        let isComplete: Bool
    }

    private(set) var endings: [[Glyph]: [Ending]] = [:]
    private var lastLetters: Set<Glyph> = []
    private(set) var longest = 0

    static let standard = PendingLetters(.tolerant)

    init(_ table: RomajiTable) {
        var continuations: [[Glyph]: [RomajiTable.Rule]] = [:]
        for rule in table.rules {
            let keys = Glyph.list(rule.keys)
            let waitsWhenWhole = table.entry(for: rule.keys)?.mayContinue == true
            for length in keys.indices.map({ $0 + 1 }) where length < keys.count || waitsWhenWhole {
                continuations[Array(keys[..<length]), default: []].append(rule)
            }
        }
        for (letters, rules) in continuations {
            let all = rules.flatMap { rule -> [Ending] in
                let kana = Glyph.list(rule.kana)
                let pending = Glyph.list(rule.pending)
                let next = (continuations[pending] ?? []).map { Glyph.list($0.kana) }
                let isComplete = pending.isEmpty && Glyph.list(rule.keys) == letters
                return ([pending] + next).map { Ending(glyphs: kana + $0, isComplete: isComplete) }
            }
            endings[letters] = Self.shortest(all.filter { !$0.glyphs.isEmpty })
            longest = max(longest, letters.count)
            lastLetters.formUnion(letters.suffix(1))
        }
    }

    func mayBePending(_ glyph: Glyph) -> Bool { lastLetters.contains(glyph) }

    func endings(for letters: ArraySlice<Glyph>) -> [Ending] { endings[Array(letters)] ?? [] }

    /// Whatever starts with きゃ starts with き, so the longer ending adds nothing.
    private static func shortest(_ endings: [Ending]) -> [Ending] {
        var kept = [Ending]()
        var seen = Set<[Glyph]>()
        for ending in endings.sorted(by: {
            ($0.glyphs.count, $0.isComplete ? 0 : 1) < ($1.glyphs.count, $1.isComplete ? 0 : 1)
        })
        where !ending.glyphs.indices.contains(where: { seen.contains(Array(ending.glyphs[...$0])) }) {
            kept.append(ending)
            seen.insert(ending.glyphs)
        }
        return kept
    }
}
