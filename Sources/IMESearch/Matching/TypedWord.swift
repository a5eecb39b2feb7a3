import IMEUnicode

/// How well a row matches, best first.
enum Tier: UInt8, Comparable, CaseIterable {
    case exact, prefix, substring, loosePrefix, loose

    static func < (left: Tier, right: Tier) -> Bool { left.rawValue < right.rawValue }
}

/// One word of a query, as every spelling that it could be on its way to. For りんｇ those are りんg itself,
/// りんが, りんぎ, and so on; they share the stem りん.
struct TypedWord {
    struct Spelling {
        let start: Int
        let count: Int
        /// The best that a match through this spelling can be.
        let bestTier: Tier
        /// Glyphs up to the last one that is not kana: 2 in 東京えき. They can only be matched in a name.
        let headCount: Int
    }

    private(set) var glyphs: [Glyph] = []
    private(set) var spellings: [Spelling] = []
    private(set) var stemCount: Int
    /// Whether some spelling is kanji or letters followed by kana.
    private(set) var isMixed = false

    init(_ typed: [Glyph], pending: PendingLetters, allowsToggle: Bool) {
        stemCount = typed.count
        add(typed[...], [], bestTier: .exact)
        guard let last = typed.last else { return }
        if pending.mayBePending(last) {
            for length in 1...min(pending.longest, typed.count) {
                for ending in pending.endings(for: typed.suffix(length)) {
                    add(typed.dropLast(length), ending.glyphs, bestTier: ending.isComplete ? .exact : .prefix)
                }
            }
        }
        if allowsToggle, let later = Self.laterToggles[last] {
            for kana in later { add(typed.dropLast(), [kana], bestTier: .loosePrefix) }
        }
    }

    private static let laterToggles = Dictionary(
        uniqueKeysWithValues: KanaKeypad.toggleRows.map { $0.map(Glyph.init(folded:)) }.flatMap { row in
            row.indices.map { (row[$0], Array(row[($0 + 1)...])) }
        })

    private mutating func add(_ stem: ArraySlice<Glyph>, _ ending: [Glyph], bestTier: Tier) {
        let start = glyphs.count
        glyphs += stem
        glyphs += ending
        let head = glyphs[start...].lastIndex { !$0.isKana }.map { $0 + 1 - start } ?? 0
        spellings.append(Spelling(start: start, count: glyphs.count - start, bestTier: bestTier, headCount: head))
        stemCount = min(stemCount, stem.count)
        isMixed = isMixed || (head > 0 && start + head < glyphs.count)
    }

    subscript(spelling: Spelling) -> ArraySlice<Glyph> { glyphs[spelling.start..<spelling.start + spelling.count] }

    /// Whether every row that matches `other` matches this word: each of its spellings extends one of ours.
    func covers(_ other: TypedWord) -> Bool {
        other.spellings.allSatisfy { longer in
            spellings.contains {
                $0.count <= longer.count && zip(self[$0], other[longer]).allSatisfy { $0.mayMean($1) }
            }
        }
    }

    /// Nil if the row does not match.
    func tier(in row: RowKeys.Row) -> Tier? {
        glyphs.withUnsafeBufferPointer { glyphs in
            var best: Tier?
            var keys = row
            while let key = keys.next() {
                if let tier = tier(in: key.glyphs, isLoose: key.isLoose, glyphs: glyphs),
                    tier < best ?? .loose || best == nil
                {
                    best = tier
                }
            }
            guard isMixed, best ?? .loose == .loose else { return best }
            return mixedTier(in: row, glyphs: glyphs) ?? best
        }
    }

    @inline(__always)
    private func tier(in key: Glyphs, isLoose: Bool, glyphs: Glyphs) -> Tier? {
        var best: Tier?
        var offset = 0
        while offset + stemCount <= key.count && (offset == 0 || best ?? .loose > .substring) {
            defer { offset += 1 }
            guard let stemIsStrict = Self.compare(glyphs, 0, key, offset, count: stemCount) else { continue }
            for spelling in spellings where offset + spelling.count <= key.count {
                let rest = spelling.count - stemCount
                guard
                    let restIsStrict = Self.compare(
                        glyphs, spelling.start + stemCount, key, offset + stemCount, count: rest)
                else { continue }
                let tier: Tier =
                    if !stemIsStrict || !restIsStrict || isLoose || spelling.bestTier == .loosePrefix {
                        offset == 0 ? .loosePrefix : .loose
                    } else if offset > 0 {
                        .substring
                    } else {
                        spelling.count == key.count ? spelling.bestTier : .prefix
                    }
                best = min(best ?? tier, tier)
            }
        }
        return best
    }

    /// Committed kanji followed by kana: the start is in the name, and the rest is in the reading, about where that
    /// much of the name would end. Nothing says which kana belong to which kanji, so the bounds are generous.
    private func mixedTier(in row: RowKeys.Row, glyphs: Glyphs) -> Tier? {
        var keys = row
        guard let name = keys.next()?.glyphs, let reading = keys.next()?.glyphs else { return nil }
        for offset in name.indices where stemCount == 0 || glyphs[0].mayMean(name[offset]) {
            for spelling in spellings where spelling.headCount > 0 {
                var split = 0
                while split + 1 < spelling.count, offset + split + 1 < name.count,
                    glyphs[spelling.start + split].mayMean(name[offset + split])
                {
                    split += 1
                    guard split >= spelling.headCount else { continue }
                    let tail = spelling.count - split
                    for start in stride(
                        from: max(1, split / 2), through: min(6 * (offset + split), reading.count - tail), by: 1)
                    where Self.compare(glyphs, spelling.start + split, reading, start, count: tail) != nil {
                        return offset == 0 ? .loosePrefix : .loose
                    }
                }
            }
        }
        return nil
    }

    /// Nil if they differ, true if they are the same, and false if they match only loosely.
    @inline(__always)
    private static func compare(_ typed: Glyphs, _ start: Int, _ key: Glyphs, _ offset: Int, count: Int) -> Bool? {
        var (index, isStrict) = (0, true)
        while index < count {
            let (wanted, stored) = (typed[start &+ index], key[offset &+ index])
            if wanted != stored {
                guard wanted.mayMean(stored) else { return nil }
                isStrict = false
            }
            index &+= 1
        }
        return isStrict
    }
}

/// A whole query: words that must all match.
struct TypedQuery {
    let words: [TypedWord]
    /// The words run together, which decides whether a row is an exact or a prefix match.
    let whole: TypedWord

    init(_ text: String, pending: PendingLetters, allowsToggle: Bool) {
        var (glyphs, gaps) = ([Glyph](), [0])
        Glyph.append(text.settlingNBeforeCapitals, to: &glyphs) { gaps.append($0) }
        gaps.append(glyphs.count)
        let parts = zip(gaps, gaps.dropFirst()).filter { $0 < $1 }.map { Array(glyphs[$0..<$1]) }
        words = parts.indices.map {
            TypedWord(parts[$0], pending: pending, allowsToggle: allowsToggle && $0 == parts.count - 1)
        }
        whole =
            words.count == 1 ? words[0] : TypedWord(glyphs, pending: pending, allowsToggle: allowsToggle)
    }

    func tier(in row: RowKeys.Row) -> Tier? {
        guard words.count > 1 else { return whole.tier(in: row) }
        var worst = Tier.substring
        for word in words {
            guard let tier = word.tier(in: row) else { return nil }
            if tier > .substring { worst = .loose }
        }
        return min(worst, whole.tier(in: row) ?? worst)
    }

    func covers(_ other: TypedQuery) -> Bool { words.allSatisfy { word in other.words.contains(where: word.covers) } }
}
