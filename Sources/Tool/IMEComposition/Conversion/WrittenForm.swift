import IMEMatching
import IMEMeasurement
import IMEPolicy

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
        default: self = Self.latin(after: current, pressing: key, source: source, shown: shown)
        }
    }

    /// Pressing the key again walks the casings that look different. Changing width keeps the casing.
    private static func latin(
        after current: WrittenForm?, pressing key: Key.Control, source: Composition, shown: String
    ) -> WrittenForm {
        let isFullWidth = key == .f9
        var start = Casing.asTyped
        if case .latin(let casing, let wasFullWidth) = current {
            guard wasFullWidth == isFullWidth else { return .latin(casing, isFullWidth: isFullWidth) }
            start = casing
        } else {
            // Coming from another form, Mozc passes over the as-typed one if it is showing, or if it heads the
            // candidates, as text typed wholly in Latin letters does.
            let first = WrittenForm.latin(.asTyped, isFullWidth: isFullWidth)
            let isListedFirst =
                key == .f10 && source.pieces.contains(where: \.isLatin) && source.text.halfWidthASCII == source.keys
            guard current != nil, isListedFirst || (key != .f8 && first.text(of: source) == shown) else { return first }
        }
        let forms = Casing.allCases.map { WrittenForm.latin($0, isFullWidth: isFullWidth) }
        let texts = forms.map { $0.text(of: source) }
        let distinct = texts.withoutRepeats
        let position = distinct.firstIndex(of: WrittenForm.latin(start, isFullWidth: isFullWidth).text(of: source)) ?? 0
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
