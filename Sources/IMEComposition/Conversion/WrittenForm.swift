import IMEIO

/// The ways of writing the marked text that F6 to F10 give.
enum WrittenForm: Equatable {
    enum Casing: CaseIterable {
        case asTyped, upper, lower, capitalised
    }

    case hiragana
    case katakana
    case halfWidthKatakana
    case latin(Casing, isFullWidth: Bool)

    init(after current: WrittenForm?, pressing key: Key.Control, source: Composition, shown: String) {
        let hasKana = shown.unicodeScalars.contains {
            $0.isKana || $0.isKanji || "、。「」・｡､｢｣･゛゜".unicodeScalars.contains($0)
        }
        switch key {
        case .f6: self = .hiragana
        case .f7: self = .katakana
        case .f8 where hasKana: self = .halfWidthKatakana
        default: self = Self.latin(after: current, isFullWidth: key == .f9, source: source)
        }
    }

    /// Pressing the key again walks the casings that look different. Changing width keeps the casing.
    private static func latin(after current: WrittenForm?, isFullWidth: Bool, source: Composition) -> WrittenForm {
        guard case .latin(let casing, let wasFullWidth) = current else {
            return .latin(.asTyped, isFullWidth: isFullWidth)
        }
        guard wasFullWidth == isFullWidth else { return .latin(casing, isFullWidth: isFullWidth) }
        let forms = Casing.allCases.map { WrittenForm.latin($0, isFullWidth: isFullWidth) }
        let texts = forms.map { $0.text(of: source) }
        let distinct = texts.withoutRepeats
        let position = current.flatMap { distinct.firstIndex(of: $0.text(of: source)) } ?? 0
        return forms[texts.firstIndex(of: distinct[(position + 1) % distinct.count]) ?? 0]
    }

    func text(of source: Composition) -> String {
        switch self {
        case .hiragana: return source.kana.fullWidth
        case .katakana: return source.kana.fullWidth.katakana
        case .halfWidthKatakana: return source.kana.halfWidthKatakana
        case .latin(let casing, let isFullWidth):
            let keys = source.keys.halfWidthASCII
            let cased =
                switch casing {
                case .asTyped: keys
                case .upper: keys.uppercased()
                case .lower: keys.lowercased()
                case .capitalised: keys.prefix(1).uppercased() + keys.dropFirst().lowercased()
                }
            return isFullWidth ? cased.fullWidth : cased
        }
    }
}
