/// A whole query: words that must all match.
struct TypedQuery {
    let words: [TypedWord]
    /// The words run together, which decides whether a row is a whole or a prefix match.
    let whole: TypedWord

    init(_ text: String, pending: PendingLetters, allowsToggle: Bool) {
        var glyphs = [Glyph]()
        var gaps = [0]
        Glyph.append(text.settlingNBeforeCapitals, to: &glyphs) { gaps.append($0) }
        gaps.append(glyphs.count)
        let parts = zip(gaps, gaps.dropFirst()).filter { $0 < $1 }.map { Array(glyphs[$0..<$1]) }
        words = parts.indices.map {
            TypedWord(parts[$0], pending: pending, allowsToggle: allowsToggle && $0 == parts.count - 1)
        }
        whole = words.count == 1 ? words[0] : TypedWord(glyphs, pending: pending, allowsToggle: allowsToggle)
    }

    /// Nil if the row does not match.
    func tier(in row: RowTexts.Row) -> Tier? {
        guard words.count > 1 else { return whole.tier(in: row) }
        var worst = Tier.substring
        for word in words {
            guard let tier = word.tier(in: row) else { return nil }
            worst = max(worst, tier > .loose ? .respelled : tier > .substring ? .loose : .substring)
        }
        guard let together = whole.tier(in: row), together.place != .anywhere else { return worst }
        return min(worst, together)
    }

    func covers(_ other: TypedQuery) -> Bool { words.allSatisfy { word in other.words.contains(where: word.covers) } }
}
