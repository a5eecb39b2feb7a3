import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

@testable import IMECatalog

func names(_ text: String, in index: SearchIndex, limit: Int? = nil) -> [String] {
    index.rows(for: SearchRequest(text: text), limit: limit).map(\.name)
}

private let shop = Catalog(rows: [
    ("あおりんご", ""), ("りんごジュース", ""), ("りんご", ""), ("切手", "きって"), ("新薬", "しんやく"), ("学校", "がっこう"), ("コーヒー", ""),
    ("東京駅", "とうきょうえき"),
    ("東京", "とうきょう"), ("Rock Fes", ""), ("札幌市 中央区", "さっぽろし ちゅうおうく"), ("抹茶", "まっちゃ"), ("霞ヶ関", "かすみがせき"),
])

@Test(arguments: [
    ("りんご", "りんご りんごジュース あおりんご"), ("りｎ", "りんごジュース りんご あおりんご"), ("りんg", "りんごジュース りんご あおりんご"),
    ("りんこ", "りんごジュース りんご あおりんご"), ("きっｔ", "切手"), ("きｔ", "切手"), ("まｔｃ", "抹茶"), ("がつこう", "学校"), ("ｺｰﾋ", "コーヒー"),
    ("こおひ", ""), ("ごーひー", ""), ("東京えｋ", "東京駅"), ("霞ヶせ", "霞ヶ関"), ("ちゅうお　札幌", "札幌市 中央区"), ("さっぽろしちゅ", "札幌市 中央区"),
    ("ふぇｓ", "Rock Fes"), ("ろｃｋ　ｆ", "Rock Fes"), ("ROCK", "Rock Fes"), ("しんｙ", "新薬"), ("", ""),
])
func imeFollowsHalfTypedText(text: String, expected: String) {
    #expect(names(text, in: SearchIndex(shop)).joined(separator: " ") == expected)
}

@Test(arguments: [
    (Matcher.contains, "りんご", 3), (.contains, "りｎ", 0), (.prefix, "りんご", 2), (.caseless, " rock f ", 1),
    (.contains, "rock", 0), (.kana, "ｷｯﾃ", 1),
    (.kana, "きつて", 0), (.ime, "がっか", 0), (.imeToggle, "がっか", 1),
])
func eachMatcherKeepsToItsRule(matcher: Matcher, text: String, count: Int) {
    #expect(names(text, in: SearchIndex(shop, matcher: matcher)).count == count)
}

@Test(arguments: [
    ("ビタミンC", "びたみｎC"), ("iPhone", "いPho"), ("inPut", "いｎPu"), ("JRtoukai", "JRとうｋ"), ("いすゞ", "いすず"),
    ("Pokémon", "ぽけも"), ("Café", "cafe"),
])
func capitalsAccentsAndRepeatMarksDoNotLoseARow(name: String, text: String) {
    #expect(names(text, in: SearchIndex(Catalog(rows: [(name, "")]))) == [name])
}

@Test func weightRanksWithinATier() throws {
    let weighted = try catalog("name,weight\nあおかき,99\nがき,500\nかきあげ,1\nかきごおり,\"1,200\"\nかき,0\n")
    #expect(names("かき", in: SearchIndex(weighted)) == ["かき", "かきごおり", "かきあげ", "あおかき", "がき"])
}

@Test func theTextMaySearchSeveralColumns() throws {
    let products = try catalog("name,year,price\nPhone,2019,500\nTablet,2020,800\n") { $0.searchColumns = ["year"] }
    #expect(names("ph 2019", in: SearchIndex(products)) == ["Phone"])
    #expect(names("2020", in: SearchIndex(products, matcher: .contains)) == ["Tablet"])
}

@Suite struct Properties {
    /// Few characters, so that rows share runs and nearly every query matches in several tiers.
    private static func text(_ random: inout SeededRandom, from characters: String, upTo length: Int) -> String {
        String((0...random.below(length)).map { _ in random.pick(Array(characters)) })
    }

    private static func crowdedCatalog(_ random: inout SeededRandom) throws -> Catalog {
        let rows = (0..<250).map { _ in
            "\(text(&random, from: "東京かきカんka", upTo: 4)),\(text(&random, from: "かがきっつんなゃや", upTo: 6)),\(random.below(3))\n"
        }
        return try catalog("name,reading,weight\n" + rows.joined())
    }

    private static func query(_ random: inout SeededRandom) -> String {
        text(&random, from: "かかがきっつんなや東京ｋｎｙａ　", upTo: 4)
    }

    @Test(arguments: [Keyboard.romaji, .flick, .toggle, .jisKana])
    func aRowNeverLeavesTheMatchesWhileItsReadingIsTyped(keyboard: Keyboard) throws {
        var random = SeededRandom(seed: 4)
        let kana = String(scalars: (0x3041...0x3094).compactMap(Unicode.Scalar.init)) + "んんっっー"
        let places = try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
        let catalog = Catalog(
            rows: (0..<150).map { ("名\($0)", Self.text(&random, from: kana, upTo: 6)) }
                + (0..<50).map { (places[$0].name, places[$0].reading) })
        let index = SearchIndex(catalog, matcher: keyboard == .toggle ? .imeToggle : .ime)
        var settings = TypingSettings()
        settings.keyboard = keyboard
        let field = try TypingField(settings)
        let speller = Speller(table: .standard)
        var typed = 0
        for position in 0..<catalog.count {
            var habits = Speller.Habits(using: &random)
            habits.isErratic = true
            guard
                let syllables = speller.syllables(
                    for: catalog.readings[position], on: keyboard, habits: habits, using: &random)
            else { continue }
            typed += 1
            try field.clear()
            for (second, keys) in syllables.enumerated() {
                for key in keys {
                    let text = try field.press(key, at: Double(second) * 1000).field.text
                    #expect(
                        index.positions(for: SearchRequest(text: text), limit: .max).contains(position),
                        "\(text) for \(catalog.readings[position])")
                }
            }
            #expect(field.state.marked == catalog.readings[position])
        }
        #expect(typed > 150)
    }

    @Test func aLatinNameTypedWithTheIMEOnNeverLeavesTheMatches() throws {
        var random = SeededRandom(seed: 5)
        let catalog = Catalog(
            rows: (0..<200).map { _ in
                ("b" + Self.text(&random, from: "abcdefghijklmnopqrstuvwxyzaiueon1-.ANP", upTo: 8), "")
            })
        let index = SearchIndex(catalog)
        let field = try TypingField(TypingSettings())
        for (position, name) in catalog.names.enumerated() {
            try field.clear()
            for key in try Key.script(name) {
                let text = try field.press(key).field.text
                #expect(
                    index.positions(for: SearchRequest(text: text), limit: .max).contains(position),
                    "\(text) for \(name)")
            }
        }
    }

    @Test(arguments: Matcher.allCases)
    func aNarrowedAnswerEqualsTheBackends(matcher: Matcher) throws {
        var random = SeededRandom(seed: 7)
        let index = SearchIndex(try Self.crowdedCatalog(&random), matcher: matcher)
        var narrowed = 0
        for _ in 0..<500 {
            let start = Self.query(&random)
            let wide = SearchRequest(text: start)
            let narrow = SearchRequest(text: "\(start.dropLast(random.below(2)))\(Self.query(&random).prefix(2))")
            guard index.narrowing.covers(wide, narrow) else { continue }
            narrowed += 1
            #expect(
                index.narrowing.narrow(index.rows(for: wide), narrow) == index.rows(for: narrow),
                "\(wide.text) to \(narrow.text)")
        }
        #expect(narrowed > 150)
    }
}
