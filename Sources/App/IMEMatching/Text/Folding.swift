extension String {
    /// Without differences of case, width, or hiragana against katakana: `ｺｰﾋｰ`, `コーヒー` and `こーひー` are the same.
    package var folded: String {
        normalisedForFolding.mappingScalars(\.folded)
    }

    /// The form in which readings are looked up: folded, and without the gaps that typists leave out.
    package var readingKey: String {
        if unicodeScalars.allSatisfy({ (0x3041...0x3096).contains($0.value) || $0 == "ー" }) { return self }
        var result = ""
        forEachFoldedScalar { if !$0.isWordGap { result.unicodeScalars.append($0) } }
        return result
    }

    @inlinable
    package func forEachFoldedScalar(_ body: (Unicode.Scalar) -> Void) {
        for scalar in normalisedForFolding.unicodeScalars { body(scalar.folded) }
    }

    /// Foundation is called only for the few texts that `Unicode.Scalar.folded` cannot handle a character at a time.
    @usableFromInline
    package var normalisedForFolding: String {
        unicodeScalars.allSatisfy { $0.isASCII || $0.isEverydayJapanese } ? self : compatibilityFolded
    }
}

extension Unicode.Scalar {
    @inlinable
    package var folded: Unicode.Scalar {
        let folded: UInt32 =
            switch value {
            case 0x41...0x5A: value + 0x20
            case 0x30A1...0x30F6, 0x30FD, 0x30FE: value - 0x60
            case 0xFF21...0xFF3A: value - 0xFEC0
            case 0xFF01...0xFF5E: value - 0xFEE0
            case 0x3000: 0x20
            // What IMEs and CP932 put for - ' " ~ and the backslash.
            case 0x2010, 0x2212: 0x2D
            case 0x2019: 0x27
            case 0x201D: 0x22
            case 0x301C: 0x7E
            case 0xA5: 0x5C
            default: value
            }
        return Unicode.Scalar(folded) ?? self
    }

    /// In folded text: white space, or the dot between the parts of a foreign name.
    @inlinable
    package var isWordGap: Bool {
        value <= 0x20 || value == 0x30FB || value == 0x85 || value == 0x1680 || value | 1 == 0x2029
    }
}
