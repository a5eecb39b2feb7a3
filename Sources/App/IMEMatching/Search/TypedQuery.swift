/// A whole query: words that must all match.
struct TypedQuery {
    let words: [TypedWord]
    /// The words run together, which decides whether a row is a whole or a prefix match.
    let whole: TypedWord

    init(_ text: String, pending: PendingLetters, allowsToggle: Bool) {
        let parts = Self.parts(of: text)
        let hasLetters = parts.contains { $0.contains(where: \.isLetter) }
        let inDigits = hasLetters ? RomanNumerals.asDigits(text).map(Self.parts) : nil
        let ending = TypedWord.Ending(
            mayToggle: allowsToggle, isCapital: hasLetters && text.unicodeScalars.last?.properties.isUppercase == true)
        words = parts.indices.map { index in
            TypedWord(
                parts[index], inDigits: inDigits?.dropFirst(index).first, pending: pending,
                ending: index == parts.count - 1 ? ending : TypedWord.Ending())
        }
        whole =
            words.count == 1
            ? words[0]
            : TypedWord(
                Array(parts.joined()), inDigits: inDigits.map { Array($0.joined()) }, pending: pending, ending: ending)
    }

    private static func parts(of text: String) -> [[Glyph]] {
        var glyphs = [Glyph]()
        var parts = [[Glyph]]()
        var gaps = [Int]()
        Glyph.append(text.settlingNBeforeCapitals, to: &glyphs) { gaps.append($0) }
        guard !gaps.isEmpty else { return glyphs.isEmpty ? [] : [glyphs] }
        for (start, end) in zip([0] + gaps, gaps + [glyphs.count]) where start < end {
            parts.append(Array(glyphs[start..<end]))
        }
        return parts
    }

    /// Nil if the row does not match.
    func tier(in row: RowTexts.Row) -> Tier? {
        guard words.count > 1 else { return whole.tier(in: row) }
        var worst = Tier.substring
        for word in words {
            guard let tier = word.tier(in: row) else { return nil }
            worst = max(worst, tier.anywhere)
        }
        guard let together = whole.tier(in: row), together.place != .anywhere else { return worst }
        return min(worst, together)
    }

    func covers(_ other: TypedQuery) -> Bool { words.allSatisfy { word in other.words.contains(where: word.covers) } }
}
