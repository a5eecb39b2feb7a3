/// A whole query: words that must all match.
struct TypedQuery {
    let words: [TypedWord]
    /// The words run together, which decides whether a row is a whole or a prefix match.
    let whole: TypedWord

    init(_ text: String, pending: PendingLetters, allowsToggle: Bool) {
        let text = text.settlingNBeforeCapitals
        let parts = Self.parts(of: text)
        let hasLetters = parts.contains { $0.contains(where: \.isLetter) }
        let inDigits = hasLetters ? RomanNumerals.asDigits(text).map(Self.parts) : nil
        let hasCapital = hasLetters && Self.hasCapitalAfterKana(text)
        func word(_ glyphs: [Glyph], inDigits: [Glyph]?, isLast: Bool) -> TypedWord {
            let typing = TypedWord.Typing(
                pending: pending, mayToggle: allowsToggle && isLast, hasCapitalAfterKana: hasCapital)
            return TypedWord(glyphs, inDigits: inDigits, typing: typing)
        }
        words = parts.indices.map { word(parts[$0], inDigits: inDigits?[$0], isLast: $0 == parts.count - 1) }
        whole =
            words.count == 1
            ? words[0] : word(Array(parts.joined()), inDigits: inDigits.map { Array($0.joined()) }, isLast: true)
    }

    private static func parts(of text: String) -> [[Glyph]] {
        var glyphs = [Glyph]()
        var gaps = [Int]()
        Glyph.append(text, to: &glyphs) { gaps.append($0) }
        guard !gaps.isEmpty else { return glyphs.isEmpty ? [] : [glyphs] }
        return zip([0] + gaps, gaps + [glyphs.count]).filter { $0 < $1 }.map { Array(glyphs[$0..<$1]) }
    }

    private static func hasCapitalAfterKana(_ text: String) -> Bool {
        zip(text.unicodeScalars, text.unicodeScalars.dropFirst()).contains { $0.isKana && $1.properties.isUppercase }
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
