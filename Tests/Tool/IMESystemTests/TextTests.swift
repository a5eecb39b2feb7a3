import IMEMatching
import IMESupport
import IMESystem
import Testing

@Test func foldingIgnoresScriptWidthAndCaseAndKeepsLongVowels() {
    #expect(["コーヒー", "ｺｰﾋｰ", "こーひー"].map(\.folded) == ["こーひー", "こーひー", "こーひー"])
    #expect("ｶﾞｯｺｳ　ＡＢｃ".folded == "がっこう abc")
    #expect("さっぽろし　チュウオウ・ク".readingKey == "さっぽろしちゅうおうく")
    #expect("か\u{3099}".nfc.unicodeScalars.count == 1)
}

@Test func halfWidthKatakanaSplitsVoicingMarks() { #expect("ぱーてぃー。ゔ".halfWidthKatakana == "ﾊﾟｰﾃｨｰ｡ｳﾞ") }

@Test func wideCharactersTakeTwoColumns() {
    #expect(["abc", "東京", "ｶﾞ", "🍎", "e\u{301}"].map(\.displayWidth) == [3, 4, 2, 2, 1])
    #expect("東京タワー".truncated(toWidth: 7) == "東京タ…")
}

@Test func escapeCodesAreSpelledOut() { #expect("a\u{1B}[2J\u{202E}".printable == #"a\u{1b}[2J\u{202e}"#) }

@Test func romajiIsReadAsAnIMEReadsIt() {
    #expect(
        ["konnnichiha", "si", "kitte", "kinyu", "fes"].map(RomajiTable.standard.transliterate) == [
            "こんにちは", "し", "きって", "きにゅ", "ふぇs",
        ])
}

@Test func aTablesSymbolsAreNeverRuleSyntax() throws {
    let symbols = Array(#"$^[]{}()|;><=\'"-*+.?@&#/:~← "#).map(String.init)
    let table = try RomajiTable(rules: symbols.map { RomajiTable.Rule("z" + $0, $0 + "あ" + $0) })
    #expect(symbols.map { table.transliterate("z" + $0) } == symbols.map { $0 + "あ" + $0 })
}

@Test func rulesThatFeedEachOtherInACircleStillEnd() throws {
    let table = try RomajiTable(rules: [
        .init("a", "あ", pending: "b"), .init("b", "い", pending: "a"), .init("ax", "x"), .init("bx", "x"),
    ])
    #expect(table.transliterate("az").hasSuffix("z"))
}
