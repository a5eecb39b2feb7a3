import IMEMatching
import IMESupport

/// tables.js, written from the Swift matcher's own tables so that the two cannot drift apart.
enum WebTables {
    private static let credit = """
        /*! Variant kanji: selected from the Unihan database (Copyright Unicode, Inc., www.unicode.org/license.txt) and \
        from SKK-JISYO.itaiji (public domain). */
        """

    static var source: String {
        var values = MatcherTables.texts.map { ($0, JSON.string($1).text) }
        values += MatcherTables.numbers.map { ($0, String($1)) }
        values += [
            ("KANA_GLYPHS", "\(MatcherTables.kanaGlyphs)"), ("SYMBOLS", "\(MatcherTables.symbols)"),
            ("READING_SEPARATORS", JSON.array(Readings.separators.map(JSON.string)).text),
        ]
        return ([credit] + values.map { "export const \($0) = \($1);" }).joined(separator: "\n")
    }
}
