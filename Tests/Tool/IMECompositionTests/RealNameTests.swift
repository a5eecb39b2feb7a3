import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import TestSupport
import Testing

/// The field after each key of some searches, replayed from their keys alone.
private func searches(for rows: [(name: String, reading: String)], keyboard: Keyboard = .romaji) throws -> [[String]] {
    let catalog = Catalog(rows: rows)
    var settings = TypingSettings()
    settings.convert(using: [catalog])
    settings.keyboard = keyboard
    var synthesizer = Synthesizer(settings: settings)
    synthesizer.slipRate = 0
    let (traces, untypeable) = try synthesizer.traces(for: Synthesizer.intents(in: catalog), count: 8, seed: 1)
    #expect(untypeable == [])
    return try traces.map {
        try TracePlayer(settings: settings).moments(of: Trace(json: $0.keysOnly().json)).map(\.field.drawn)
    }
}

@Test(arguments: [
    ("青空サービス　株式会社", "ｱｵｿﾞﾗｻ-ﾋﾞｽ ｶﾌﾞｼｷｶﾞｲｼﾔ", ["[あおぞらさーびす]", "青空サービス　[かぶしきがいしゃ]"]),
    ("（株）　緑商店", "(ｶﾌﾞ) ﾐﾄﾞﾘｼﾖｳﾃﾝ", ["（[かぶ]", "（株）　[みどりしょうてん]"]),
    ("株式会社　ゴール", "ｶ) ｺﾞ-ﾙ", ["[か]", "株式会社　[ごーる]"]),
    ("緑会館　「花の里」", "ﾐﾄﾞﾘｶｲｶﾝ <ﾊﾅﾉｻﾄ>", ["緑会館　「[はなのさと]"]),
    ("緑大学．緑短大", "ﾐﾄﾞﾘﾀﾞｲｶﾞｸ.ﾐﾄﾞﾘﾀﾝﾀﾞｲ", ["[みどりだいがくみどりたんだい]"]),
    ("緑市 中央区", "みどりし ちゅうおうく", ["[みどりしちゅうおうく]"]),
    ("大通（１～９丁目）", "ｵｵﾄﾞｵﾘ(1-9ﾁｮｳﾒ)", ["大通（[１−９ちょうめ]"]),
    ("ＪＲ緑駅", "ＪＲみどりえき", ["ＪＲ[みどりえき]"]),
    ("みすゞ飴", "みすゞあめ", ["[みすずあめ]"]),
    ("ラブ☆ソング", "", ["[らぶそんぐ]"]),
    ("清田", "きよた", ["[きよた]"]),
])
func aRealNameIsTypedAsAPersonWould(name: String, reading: String, passesThrough: [String]) throws {
    for fields in try searches(for: [(name, reading)]) {
        #expect(fields.last == name && passesThrough.allSatisfy(fields.contains), "\(fields)")
    }
}

@Test(arguments: [Keyboard.flick, .toggle, .jisKana])
func bracketsAndSpacesDoNotStopOtherKeyboards(keyboard: Keyboard) throws {
    #expect(try searches(for: [("（株）　コーヨー", "(ｶﾌﾞ) ｺ-ﾖ-")], keyboard: keyboard).allSatisfy { $0.last == "（株）　コーヨー" })
}

@Test(arguments: [
    ("緑市役所", "みどりしやくしょ"), ("西山美容院", "にしやまびよういん"), ("緑病院", "みどりびょういん"), ("松島小学校", "まつしましょうがっこう"),
    ("三菱", "みつびし"), ("建設局", "けんせつきょく"), ("建設プラザ", "けんせつぷらざ"), ("日本出版", "にっぽんしゅっぱん"), ("緑キャッツ", "みどりきゃっつ"),
    ("キヤノン", "きやのん"), ("千代田支社", "ちよだししゃ"),
])
func smallKanaAreRestored(name: String, reading: String) {
    let large = ["ゃ": "や", "ゅ": "ゆ", "ょ": "よ", "っ": "つ"]
    #expect(SmallKana.restoring(reading.map { large[String($0)] ?? String($0) }.joined(), name: name) == reading)
}

@Test func aCatalogWithSmallKanaIsTakenAtItsWord() {
    #expect(!SmallKana.areLacking(in: Catalog(rows: [("中央", "ﾁｭｳｵｳ"), ("志由", "ｼﾕｳ"), ("志余", "ｼｮ")])))
    #expect(SmallKana.areLacking(in: Catalog(rows: [("中央", "チユウオウ"), ("緑", "ミドリ")])))
}

@Test func aTabOrLineBreakInANameIsTypedAsASpace() throws {
    let last = try searches(for: [("Rock\nFes", ""), ("Jazz\tBar", ""), ("緑\n公園", "みどり\nこうえん")]).compactMap(\.last)
    #expect(Set(last) == ["Rock Fes", "Jazz Bar", "緑 公園"])
}

@Test func eachOfSeveralReadingsIsTyped() throws {
    let fields = try searches(for: [("日本橋", "にほんばし、にっぽんばし")])
    #expect(fields.allSatisfy { $0.last == "日本橋" && $0.contains("[にほんばし]") != $0.contains("[にっぽんばし]") })
    #expect(Set(fields.joined()).isSuperset(of: ["[にほんばし]", "[にっぽんばし]"]))
}

@Test func aRowAmongThousandsWithItsReadingTakesFewKeys() throws {
    let fields = try searches(for: (1...5000).map { ("本店\($0)", "ほんてん") })
    #expect(fields.allSatisfy { $0.count < 40 && $0.last?.hasPrefix("本店") == true })
}

@Test func aNameConvertsFromTheReadingThatPeopleType() throws {
    var settings = TypingSettings()
    settings.convert(using: [Catalog(rows: [("緑センター支社", "ﾐﾄﾞﾘｾﾝﾀ-ｼｼﾔ")])])
    #expect(settings.converter.candidates(for: "みどりせんたーししゃ") == ["緑センター支社"])
}
