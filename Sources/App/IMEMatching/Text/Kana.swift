extension Unicode.Scalar {
    package var isHiragana: Bool { (0x3041...0x3096).contains(value) }
    package var isKatakana: Bool { (0x30A1...0x30FA).contains(value) }
    /// Kana of either kind or width, or the long vowel mark.
    package var isKana: Bool { isHiragana || isKatakana || self == "ー" || (0xFF66...0xFF9F).contains(value) }
    package var isASCIILetter: Bool { (0x61...0x7A).contains(value | 0x20) }
    package var isASCIIDigit: Bool { (0x30...0x39).contains(value) }

    func shifted(by offset: Int) -> Unicode.Scalar { Unicode.Scalar(UInt32(Int(value) + offset)) ?? self }

    /// The full-width form that a Japanese IME shows for an ASCII key.
    package var fullWidth: Unicode.Scalar {
        switch self {
        case " ": "　"
        case "\"": "”"
        case "'": "’"
        case "-": "−"
        case "\\": "￥"
        case "~": "〜"
        case "!"..."}": shifted(by: 0xFEE0)
        default: self
        }
    }

    /// The inverse of `fullWidth`.
    package var halfWidthASCII: Unicode.Scalar {
        switch self {
        case "　": " "
        case "”": "\""
        case "’": "'"
        case "−": "-"
        case "￥": "\\"
        case "〜": "~"
        case "！"..."～": shifted(by: -0xFEE0)
        default: self
        }
    }
}

// ICU's own Katakana-Hiragana would turn コーヒー into こおひい, so the scripts are mapped by code point.
extension String {
    @inlinable
    package init(scalars: some Sequence<Unicode.Scalar>) { self.init(String.UnicodeScalarView(scalars)) }

    package func mappingScalars(_ transform: (Unicode.Scalar) -> Unicode.Scalar) -> String {
        String(capacity: 4 * utf8.count) { text in
            for scalar in unicodeScalars { text.append(transform(scalar)) }
        }
    }

    /// ヵ and ヶ stay, as they do in IMEs.
    package var hiragana: String {
        mappingScalars { (0x30A1...0x30F4).contains($0.value) ? $0.shifted(by: -0x60) : $0 }
    }
    package var katakana: String { mappingScalars { $0.isHiragana ? $0.shifted(by: 0x60) : $0 } }
    package var fullWidth: String { mappingScalars(\.fullWidth) }
    package var halfWidthASCII: String { mappingScalars(\.halfWidthASCII) }

    package var halfWidthKatakana: String {
        katakana.unicodeScalars.map { Self.halfWidthForms[$0] ?? String($0.halfWidthASCII) }.joined()
    }

    /// Half-width forms are found by working out which full-width character each one stands for.
    private static let halfWidthForms: [Unicode.Scalar: String] = {
        var forms: [Unicode.Scalar: String] = ["゛": "ﾞ", "゜": "ﾟ"]
        for base in (0xFF61...0xFF9D).compactMap(Unicode.Scalar.init) {
            for half in ["", "ﾞ", "ﾟ"].map({ String(base) + $0 }) {
                let full = half.compatibilityFolded.unicodeScalars
                if full.count == 1, let scalar = full.first { forms[scalar] = half }
            }
        }
        return forms
    }()
}
