import ICUShim

extension Character {
    fileprivate var displayWidth: Int {
        guard let first = unicodeScalars.first else { return 0 }
        if first.isASCII && unicodeScalars.count == 1 { return 1 }
        if ime_is_wide(first.value) || first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") {
            return 2
        }
        // A half-width voicing mark joins its kana in one character, but takes a column of its own.
        return unicodeScalars.count {
            ![.nonspacingMark, .enclosingMark, .format].contains($0.properties.generalCategory)
        }
    }
}

extension String {
    /// Columns on a terminal, where kana and kanji take two.
    package var displayWidth: Int { reduce(0) { $0 + $1.displayWidth } }

    package func truncated(toWidth width: Int) -> String {
        guard displayWidth > width else { return self }
        var room = width - 1
        return prefix { character in
            room -= character.displayWidth
            return room >= 0
        } + "…"
    }

    /// With control and text-direction characters spelled out, so that a name cannot drive a terminal or break XML.
    package var printable: String {
        func isUnsafe(_ scalar: Unicode.Scalar) -> Bool {
            switch scalar.value {
            case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
            default: false
            }
        }
        guard unicodeScalars.contains(where: isUnsafe) else { return self }
        return unicodeScalars.map { isUnsafe($0) ? "\\u{\(String($0.value, radix: 16))}" : String($0) }.joined()
    }
}
