import IMECatalog
import IMEMatching
import IMEPolicy
import TestSupport
import Testing

@Suite(.enabled(if: Outside.has("mecab"), "needs mecab and mecab-ipadic-utf8"))
struct GuessedReadingTests {
    private func guessing(_ text: String) throws -> Catalog { try catalog(text) { $0.usesMeCab = true } }

    private func found(_ text: String, in catalog: Catalog) -> [String] {
        SearchIndex(catalog).rows(for: SearchRequest(text: text)).map(\.name)
    }

    @Test(arguments: [
        ("日本大学", "にほんだいがく"), ("日本大学", "にっぽんだいがく"), ("周南市", "しゅうなんし"), ("千本桜", "せんぼんざくら"),
        ("髙島屋", "たかしまや"), ("ＪＲ難波", "じぇいあーるなんば"), ("東、西日本", "にしにほん"), ("緑ヶ池", "みどりがいけ"),
        ("国道６０号", "こくどう60ごう"), ("アオバ錠60mg", "あおばじょうろくじゅう"),
    ])
    func aNameIsFoundByAnyLikelyReading(name: String, reading: String) throws {
        #expect(try found(reading, in: guessing("name\n\(name)\n")) == [name])
    }

    @Test(arguments: [
        ("国道６０号", "こくどうろくじゅうごう"), ("300円", "さんびゃくえん"), ("六百円", "ろっぴゃくえん"), ("18,000円", "いちまんはっせんえん"),
        ("鉛筆1本", "えんぴついっぽん"), ("徒歩10分", "とほじゅっぷん"), ("4月", "しがつ"), ("2.5倍", "にてんごばい"),
        ("007号", "ぜろぜろななごう"), ("2024年", "にせんにじゅうよねん"), ("アオバ錠60mg", "あおばじょう60mg"),
    ])
    func numbersAreReadAsPeopleSayThem(name: String, reading: String) {
        #expect(GuessedReadings.of([name])?[0].first == reading)
    }

    @Test func aLongNameGetsFewGuesses() throws {
        let guesses = try #require(GuessedReadings.of(["上下", String(repeating: "上下", count: 30)]))
        #expect(guesses.map(\.count) == [GuessedReadings.usualMost, 2])
    }

    @Test func guessesComeAfterRowsThatAreKnownToMatch() throws {
        let catalog = try guessing("name,reading\n日本大学,\n日本,\n二本,にほん\n西日本大学,にしにほんだいがく\n日報,にっぽん\n")
        #expect(found("にほんだいがく", in: catalog) == ["西日本大学", "日本大学"])
        #expect(found("にっぽん", in: catalog).prefix(2) == ["日報", "日本"])
    }

    @Test func narrowingKeepsARowThatAnotherGuessFound() throws {
        let index = SearchIndex(try guessing("name\n東京\n日本大学\n"))
        let rows = index.rows(for: SearchRequest(text: "に"))
        #expect(index.narrowing.narrow(rows, SearchRequest(text: "にほんだ")).map(\.name) == ["日本大学"])
    }

    @Test func progressReachesEveryName() {
        let highest = Locked(0)
        let guesses = GuessedReadings.of(Array(repeating: "駅", count: 1500)) { done, _ in
            highest.with { $0 = max($0, done) }
        }
        #expect(guesses?.count == 1500 && highest.add(0) == 1500)
    }

    @Test func aSortKeyGetsItsVoicingBackAndStillChoosesTheReading() throws {
        let text = "name,reading\n千本桜,センホンサクラ\n銀座,キンサ\n学校,カツコウ\nりんご,リンコ\n日本橋,ニツホンハシ\n"
        let catalog = try guessing(text)
        #expect(catalog.warnings.joined().contains("sort key"))
        #expect(catalog.readings.dropFirst() == ["ぎんざ", "がっこう", "りんご", "にっぽんばし"])
        #expect(found("せんぼんざくら", in: catalog) == ["千本桜"])
        #expect(catalog.savedColumns.map(\.header) == ["name", "reading", "name_reading"])
    }

    @Test func readingsThatJustHaveNoVoicingAreLeftAlone() throws {
        let catalog = try guessing("name,reading\n山崎,やまさき\n東京,とうきょう\n大阪,おおさか\n")
        #expect(catalog.warnings == [] && catalog.readings[0] == "やまさき")
    }

    @Test(arguments: ["あ", "あ行"]) func anIndexLetterIsNoReading(letter: String) throws {
        let catalog = try guessing("品目,ふりがな\n空き缶,\(letter)\n雨傘,\(letter)\n")
        #expect(catalog.warnings[0].contains("one letter for an index"))
        #expect(catalog.readings == ["あきかん", "あまがさ"] && catalog.facets.map(\.name) == ["ふりがな"])
    }
}

@Test func aColumnOfReadingsCanBeIgnored() throws {
    let catalog = try catalog("name,reading\n銀座,ぎんざ\n") { $0.readingColumn = "none" }
    #expect(catalog.names == ["銀座"] && catalog.readings == [""] && catalog.facets.map(\.name) == ["reading"])
}

@Test func theReadingsThatKeysAddedComeBeforeASortKey() throws {
    let catalog = try catalog("駅名,駅名カナ,reading,reading_guessed\n銀座,キンサ,ぎんざ、ぎんさ,true\n渋谷,シフヤ,しぶや,\n")
    #expect(catalog.pairs == twoStops && catalog.guesses == [0: ["ぎんざ", "ぎんさ"]])
    #expect(catalog.warnings == [])
}
