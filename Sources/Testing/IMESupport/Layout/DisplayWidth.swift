extension Unicode.Scalar {
    /// The blocks that Unicode's East Asian Width marks as wide or full-width, emoji aside.
    fileprivate var isWide: Bool {
        switch value {
        case 0x1100...0x115F, 0x2329, 0x232A, 0x2E80...0x303E, 0x3041...0x3247, 0x3250...0x4DBF, 0x4E00...0xA4C6,
            0xA960...0xA97C, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE10...0xFE19, 0xFE30...0xFE6B, 0xFF01...0xFF60,
            0xFFE0...0xFFE6, 0x16FE0...0x1B2FB, 0x1F200...0x1F265, 0x20000...0x3FFFD:
            true
        default: false
        }
    }
}

extension Character {
    fileprivate var displayWidth: Int {
        guard let first = unicodeScalars.first else { return 0 }
        if first.isASCII && unicodeScalars.count == 1 { return 1 }
        if first.isWide || first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") {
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

    /// With secrets hidden, and with control and text-direction characters spelled out, so that a name cannot drive a
    /// terminal or break XML.
    package var printable: String {
        func isUnsafe(_ scalar: Unicode.Scalar) -> Bool {
            switch scalar.value {
            case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
            default: false
            }
        }
        let text = Secrets.current.with { $0 }.hide(in: self)
        guard text.unicodeScalars.contains(where: isUnsafe) else { return text }
        return text.unicodeScalars.map { isUnsafe($0) ? "\\u{\(String($0.value, radix: 16))}" : String($0) }.joined()
    }
}
