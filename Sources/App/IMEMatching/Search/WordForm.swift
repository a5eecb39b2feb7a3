/// Spellings of a word that were arrived at in one way, and so share a stem: りん for りんが, りんぎ and りんぐ.
struct WordForm {
    enum Kind {
        case typed, respelled, romaji
        /// Without its inner ー. It matches only rows that have a long katakana word.
        case contracted
    }

    struct Spelling {
        let start: Int
        let count: Int
        /// The best that a match through this spelling can be, were it typed so.
        let bestTier: Tier
        /// Glyphs up to the last one that is not kana: 2 in 東京えき. The rest may be matched in the reading instead of
        /// the name. All of them, for a spelling that may not be split.
        let headCount: Int
        /// Whether kana within the head may be matched in the reading too, as in やまだ太郎.
        let isInterleaved: Bool

        var isMixed: Bool { headCount > 0 && headCount < count }
        var isSplit: Bool { isMixed || isInterleaved }
    }

    let kind: Kind
    /// Whether its spellings may be interleaved.
    let interleaves: Bool
    private(set) var glyphs: [Glyph] = []
    private(set) var spellings: [Spelling] = []
    private(set) var stemCount = Int.max
    /// A bit for each glyph that follows the stem in some spelling; every bit if a spelling ends there.
    private var followers: UInt64 = 0
    private(set) var isSplit = false

    init(_ kind: Kind, interleaves: Bool = false) {
        self.kind = kind
        self.interleaves = interleaves
    }

    subscript(spelling: Spelling) -> ArraySlice<Glyph> { glyphs[spelling.start..<spelling.start + spelling.count] }

    mutating func add(_ stem: ArraySlice<Glyph>, _ ending: [Glyph] = [], bestTier: Tier, maySplit: Bool = true) {
        let start = glyphs.count
        glyphs += stem
        glyphs += ending
        let count = glyphs.count - start
        let head = maySplit ? glyphs[start...].lastIndex { !$0.isKana }.map { $0 + 1 - start } ?? 0 : count
        let switches = interleaves && maySplit ? (start..<glyphs.count).count(where: glyphs[start...].leavesKana) : 0
        let spelling = Spelling(
            start: start, count: count, bestTier: bestTier, headCount: head,
            isInterleaved: switches > 0 && switches <= Interleaving.mostSwitches)
        spellings.append(spelling)
        let most = min(stemCount, count)
        let shared = (0..<most).first { glyphs[$0] != glyphs[start + $0] } ?? most
        // With a shorter stem, all the earlier spellings go on alike.
        if shared < stemCount { followers = start > 0 ? Self.bit(glyphs[shared]) : 0 }
        followers |= count > shared ? Self.bit(glyphs[start + shared]) : .max
        stemCount = shared
        isSplit = isSplit || spelling.isSplit
    }

    /// Quick, and false only if no spelling fits a text that has the stem just before this index.
    @inline(__always)
    func mayContinue(in text: Glyphs, at index: Int) -> Bool {
        index < text.count ? followers & Self.bit(text[index]) != 0 : followers == .max
    }

    @inline(__always)
    private static func bit(_ glyph: Glyph) -> UInt64 { 1 &<< UInt64(glyph.plain) }

    /// Adds what the last letters can still become.
    mutating func addEndings(of typed: [Glyph], pending: PendingLetters) {
        guard let last = typed.last, pending.mayBePending(last) else { return }
        for length in 1...min(pending.longest, typed.count) {
            let endings = pending.endings(for: typed.suffix(length))
            spellings.reserveCapacity(spellings.count + endings.count)
            glyphs.reserveCapacity(glyphs.count + endings.count * (typed.count + 1))
            for ending in endings {
                add(typed.dropLast(length), ending.glyphs, bestTier: ending.isComplete ? .exact : .prefix)
            }
        }
    }

    /// Unless a spelling is split, a row that it matches has one of these runs in one of its texts.
    func runs(of spelling: Spelling) -> [ArraySlice<Glyph>] {
        let glyphs = self[spelling]
        guard kind == .romaji else { return [glyphs] }
        // A first vowel may lengthen the kana before it in the row, and so be missing from the row's shortened text.
        return [LongVowels.shortened(glyphs)[...]] + (glyphs.first.map(LongVowels.isVowel) == true ? [glyphs] : [])
    }

    /// The glyphs that every matching row has in one of its texts, whichever spelling matches. Nil if there are none.
    var sureStem: ArraySlice<Glyph>? {
        guard kind != .romaji, !spellings.contains(where: \.isInterleaved) else { return nil }
        let count = spellings.reduce(stemCount) { $1.isMixed ? min($0, $1.headCount) : $0 }
        return count > 0 ? glyphs.prefix(count) : nil
    }

    /// A row that an interleaved spelling matches has every one of these runs. None for another spelling.
    func sureRuns(of spelling: Spelling) -> [ArraySlice<Glyph>] {
        spelling.isInterleaved ? self[spelling].prefix(spelling.headCount).runsByScript : []
    }

    /// For kanji followed by kana, unless interleaved. A row that it matches has the head, and also has the longer head
    /// or the tail.
    func parts(of spelling: Spelling)
        -> (head: ArraySlice<Glyph>, longerHead: ArraySlice<Glyph>, tail: ArraySlice<Glyph>)?
    {
        guard spelling.isMixed else { return nil }
        let glyphs = self[spelling]
        let count = spelling.headCount
        return (glyphs.prefix(count), glyphs.prefix(count + 1), glyphs.dropFirst(count))
    }

    /// Whether every row that matches `longer` matches one of these spellings.
    func covers(_ longer: Spelling, of other: WordForm) -> Bool {
        guard kind != .contracted || other.kind == .contracted else { return false }
        return spellings.contains { spelling in
            guard spelling.count <= longer.count else { return false }
            if longer.isInterleaved && !spelling.isInterleaved {
                let needsKanaInName = self[spelling].prefix(spelling.headCount).contains(where: \.isKana)
                if needsKanaInName { return false }
            }
            let pairs = zip(self[spelling], other[longer])
            if kind == .romaji { return other.kind == .romaji && pairs.allSatisfy { $0.sounds(like: $1) } }
            // Romaji may skip a long vowel after any kana.
            let fits = other.kind == .romaji ? spelling.count == 1 : spelling.headCount <= longer.headCount
            return fits && pairs.allSatisfy { $0.mayMean($1) }
        }
    }
}
