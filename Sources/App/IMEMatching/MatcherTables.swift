/// The data behind the matcher, as plain values from which another language's matcher can be written.
/// Most tables are words with a space between them; IMEWeb's tables.d.ts describes each.
package enum MatcherTables {
    package static var texts: KeyValuePairs<String, String> {
        [
            "ACCENTS": accents, "ROMAJI_RULES": words(RomajiTable.standardRules[...]),
            "TOLERATED_RULES": words(RomajiTable.tolerant.rules.dropFirst(RomajiTable.standardRules.count)),
            "PENDING_ENDINGS": pendingEndings, "STANDARD_FORMS": Respelling.sameSounds + " " + variantWords,
            "AFTER_VU": Respelling.afterVu, "COMPANIES": Respelling.companies, "KANJI_DIGITS": Numerals.digits,
            "KANJI_UNITS": Numerals.units, "VOWEL_ROWS": LongVowels.rows,
            "ROMAN_NUMERALS": RomanNumerals.all.joined(separator: " "),
        ]
    }

    package static var numbers: KeyValuePairs<String, Int> {
        [
            "keysVersion": SearchKeys.version, "MOST_KEYS": SearchKeys.mostForText,
            "LONGEST_KEY": SearchKeys.longestForText, "SHORTEST_STEM": Loanwords.shortestStem,
            "MOST_DOUBTS": RomajiWithIMEOff.mostDoubts, "LONGEST_ROMAJI": RomajiWithIMEOff.longest,
            "SHORTEST_LONG_WORD": Loanwords.shortestLongWord, "MOST_SWITCHES": Interleaving.mostSwitches,
            "LONGEST_READING": Interleaving.longestReading,
        ]
    }

    package static var kanaGlyphs: [UInt32] { scalars(0x3041...0x3096).map { Glyph(folded: $0).bits - 0x3040 << 3 } }
    package static var symbols: [[UInt32]] { Respelling.symbols.map { [$0.lowerBound, $0.upperBound] } }

    private static var variantWords: String {
        variantKanji.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    private static var accents: String {
        let accented = scalars(0xE0...0x17F)
        return scalars(0x61...0x7A).map { letter in
            String(scalars: [letter] + accented.filter { $0.withoutAccent == letter })
        }.joined(separator: " ")
    }

    private static var pendingEndings: String {
        let characters = Dictionary(
            uniqueKeysWithValues: (scalars(0x3041...0x3096) + ["-", ".", ","]).map { (Glyph(folded: $0), $0) })
        func text(_ glyphs: [Glyph]) -> String { String(scalars: glyphs.map { characters[$0] ?? $0.plainScalar }) }
        return PendingLetters.standard.endings.map { letters, endings in
            ([text(letters)] + endings.map { text($0.glyphs) + ($0.isComplete ? "!" : "") }).joined(separator: "=")
        }.sorted().joined(separator: " ")
    }

    private static func words(_ rules: ArraySlice<RomajiTable.Rule>) -> String {
        rules.map { [$0.keys, $0.kana, $0.pending].filter { !$0.isEmpty }.joined(separator: "=") }.joined(
            separator: " ")
    }

    private static func scalars(_ range: ClosedRange<UInt32>) -> [Unicode.Scalar] {
        range.compactMap(Unicode.Scalar.init)
    }
}
