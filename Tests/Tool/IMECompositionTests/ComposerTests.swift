import IMEComposition
import IMEMatching
import IMEMeasurement
import IMESupport
import IMESystem
import TestSupport
import Testing

/// The field after each key. Keys are `gap` milliseconds apart.
func fields(typing script: String, into field: TypingField, gap: Double = 0) throws -> [String] {
    try field.clear()
    return try Key.script(script).enumerated().map { try field.press($1, at: Double($0) * gap).field.drawn }
}

func fields(typing script: String, gap: Double = 0, _ adjust: (inout TypingSettings) throws -> Void = { _ in }) throws
    -> [String]
{
    var settings = TypingSettings()
    try adjust(&settings)
    return try fields(typing: script, into: TypingField(settings), gap: gap)
}

@Test func doubledConsonantBecomesSmallTsu() throws {
    #expect(try fields(typing: "kitte") == ["[ｋ]", "[き]", "[きｔ]", "[きっｔ]", "[きって]"])
}

@Suite struct Converting {
    @Test func spaceWalksTheCatalogThenDictionariesThenTheLexiconThenKana() throws {
        let converter = LayeredConverter(
            catalog: WordList { [Word(reading: "ハシ", text: "はし屋")] },
            dictionaries: [try WordList(file: TextFile(name: "d", text: "はし /嘴;beak/橋/\n"))])
        let script = "hasi" + String(repeating: "{Space}", count: 8)
        #expect(
            try fields(typing: script) { $0.converter = converter }.dropFirst(4) == [
                "[はし屋]", "[嘴]", "[橋]", "[箸]", "[端]", "[ハシ]", "[はし]", "[はし屋]",
            ])
    }

    @Test(arguments: [
        ("kaigi{Space}s", "会議[ｓ]"),
        ("kaigi{Space}{Escape}", "[かいぎ]"),
        ("kaigi{Space}{Escape}{Escape}", ""),
        ("kaigi{Space}{Blur}", "会議"),
        ("ring{Blur}", "りんｇ"),
        ("hon{Space}", "[本]"),
        ("kaigisitu{Space}", "[会議室]"),
        ("sibuyaeki{Space}", "[渋谷駅]"),
        ("ba-mingamu{Space}", "[バーミンガム]"),
        ("toukyounotenki{Space}", "[東京の天気]"),
        ("toukyounotenki{Space}{End}{Space}", "[東京の転機]"),
        ("toukyounotenki{Space}{ArrowRight}{F7}", "[東京ノ天気]"),
        ("toukyounotenki{Space}{Ctrl+ArrowDown}", "東京[の天気]"),
        ("toukyounotenki{Space}{Ctrl+ArrowDown}{Escape}", "東京[のてんき]"),
        ("sakurako{Space}{Shift+ArrowLeft}{Home}{Shift+ArrowLeft}", "[サクラコ]"),
        ("kakimizu{Space}{Shift+ArrowRight}{Shift+ArrowLeft}", "[柿水]"),
        ("touk{Tab}{Enter}", "東京"),
        ("touk{Tap}", "東京"),
        ("to{Tap:東京駅}e", "東京駅[え]"),
        ("ai{Enter}{ArrowLeft}ka", "あ[か]い"),
        ("ai{Enter}{Home}ka", "[か]あい"),
        ("ai{Enter}{Home}{ArrowRight}{End}ka", "あい[か]"),
    ])
    func scriptEndsAs(script: String, field: String) throws { #expect(try fields(typing: script).last == field) }

    @Test func liveConversionShowsKanjiWithoutSpace() throws {
        #expect(
            try fields(typing: "kaigis{Backspace}{Enter}") { $0.convertsLive = true }.suffix(5) == [
                "[かいｇ]", "[会議]", "[会議ｓ]", "[会議]", "会議",
            ])
    }

    @Test func dictionariesAreReadInBothFormats() throws {
        let text = ";; okuri-ari entries.\nはしr /走/\nう゛ぃら /別荘/(concat \"x\")/\n# note\nはし\t箸\t名詞\nはし\t端\t抑制単語\n"
        let words = try WordList(file: TextFile(name: "d", text: text))
        #expect([words.candidates(for: "ゔぃら"), words.candidates(for: "はし")] == [["別荘"], ["箸"]])
        #expect(
            errorText { try WordList(file: TextFile(name: "d", text: "はし /橋/\nはし,橋\n")) }?.hasPrefix("d:2:") == true)
    }
}

@Suite struct Keyboards {
    @Test func flicksModifierCyclesTheLastKana() throws {
        #expect(
            try fields(typing: "は{Modifier}{Modifier}{Modifier}つ{Modifier}") { $0.keyboard = .flick } == [
                "[は]", "[ば]", "[ぱ]", "[は]", "[はつ]", "[はっ]",
            ])
    }

    @Test func toggleWalksARowUntilAPauseOrAnArrow() throws {
        #expect(
            try fields(typing: "ああ{ArrowRight}あ22", gap: 200) { $0.keyboard = .toggle } == [
                "[あ]", "[い]", "[い]", "[いあ]", "[いあか]", "[いあき]",
            ])
        #expect(try fields(typing: "ああ", gap: 800) { $0.keyboard = .toggle } == ["[あ]", "[ああ]"])
    }

    @Test func jisKanaJoinsVoicingMarks() throws {
        #expect(try fields(typing: "t@Zf[3@") { $0.keyboard = .jisKana }.last == "[がっぱあ゛]")
    }

    @Test func directInputComposesOnlyOnAndroid() throws {
        #expect(try fields(typing: "hi a") { $0.keyboard = .direct } == ["h", "hi", "hi ", "hi a"])
        #expect(
            try fields(typing: "hi a") { ($0.keyboard, $0.platform) = (.direct, Platform(.android)) } == [
                "[h]", "[hi]", "hi ", "hi [a]",
            ])
    }

    @Test func aRomajiTableFileReplacesTheRules() throws {
        let table = try RomajiTable(file: TextFile(name: "t", text: "# mine\nka\tか\nkz\tかん\n;\tっ\nkk\tっ\tk\n"))
        #expect(try fields(typing: "kz;kka") { $0.table = table }.last == "[かんっっか]")
        #expect(
            errorText { try RomajiTable(file: TextFile(name: "t", text: "ka\tか\nki き\n")) }?.hasPrefix("t:2:") == true)
    }

    @Test func uiKitIsAssumedToShowHalfWidthPendingLetters() throws {
        #expect(try fields(typing: "nih") { $0.platform = Platform(.uikit) }.last == "[にh]")
        #expect(try fields(typing: "nih") { $0.platform = try Platform("uikit,pending-width=full") }.last == "[にｈ]")
    }
}

@Test(arguments: [
    ("a{Entr}", "did you mean 'Enter'"), ("a{Enter", "closing brace"),
    (String(repeating: "a", count: 1001), "marked text"),
])
func aBadScriptNamesItsFault(script: String, cause: String) {
    #expect(errorText { try fields(typing: script) }?.contains(cause) == true)
}
