import IMEPolicy
import IMESupport
import IMESystem
import TestSupport
import Testing

@testable import IMEMatching

private struct Station: Equatable {
    let id: Int
    let name: String
    let kana: String
}

@Test(arguments: [false, true])
func theIndexAnswersAsAScanDoes(allowsToggle: Bool) {
    var crowd = CrowdedRows(seed: 6)
    let rows = crowd.rows(900)
    let matcher = IMEMatcher(table: .standard, allowsToggle: allowsToggle)
    let index = MatchIndex(count: rows.count, matcher: matcher) { SearchedCells(name: rows[$0].0, reading: rows[$0].1) }
    // Enough rows for lists that are sifted, and too many to write out again for each text.
    let scan = RowTexts(count: rows.count, table: .standard) { SearchedCells(name: rows[$0].0, reading: rows[$0].1) }
    var found = 0
    for number in 0..<300 {
        let text = crowd.query()
        let limit = [1, 3, 10, .max][number % 4]
        let expected = Array(scan.ranks(matching: matcher.query(text)).prefix(limit))
        found += expected.isEmpty ? 0 : 1
        #expect(index.ranks(matching: text, limit: limit, admits: nil) == expected, "\(text)")
    }
    #expect(found > 120)
}

@Test func aNarrowedAnswerIsTheIndexsOwn() {
    var crowd = CrowdedRows(seed: 7)
    let stations = crowd.rows(400).enumerated().map { Station(id: $0, name: $1.name, kana: $1.reading) }
    let index = IMEIndex(stations, name: \.name, reading: \.kana)
    let narrowing = Narrowing<Station>.ime(name: \.name, reading: \.kana) { $0.id < $1.id }
    var narrowed = 0
    for _ in 0..<1500 {
        let wide = SearchRequest(text: crowd.query())
        let narrow = SearchRequest(text: crowd.continuation(of: wide.text))
        guard narrowing.covers(wide, narrow) else { continue }
        let expected = index.search(narrow.text)
        narrowed += expected.isEmpty ? 0 : 1
        #expect(narrowing.narrow(index.search(wide.text), narrow) == expected, "\(wide.text) to \(narrow.text)")
    }
    #expect(narrowed > 100)
}

@Test(arguments: [["し", "しｎ", "しんｊ", "しんじゅ", "しんじゅｋ", "しんじゅく"], ["shi", "shin", "shinj", "shinju"]])
func narrowingKeepsAKanjiRowWhileItsReadingIsTyped(texts: [String]) {
    let rows = [Station(id: 0, name: "新宿", kana: "しんじゅく")]
    let narrowing = Narrowing<Station>.ime(name: \.name, reading: \.kana)
    let requests = texts.map { SearchRequest(text: $0) }
    for (wide, narrow) in zip(requests, requests.dropFirst()) {
        #expect(narrowing.covers(wide, narrow), "\(wide.text)")
        #expect(narrowing.narrow(rows, narrow) == rows)
    }
    #expect(!narrowing.covers(requests[0], SearchRequest(text: texts[1], scope: SearchToken(facet: "a", value: "b"))))
}

@Test func anIndexThatWasEditedAnswersAsANewOne() {
    var crowd = CrowdedRows(seed: 13)
    var stations = crowd.rows(100).enumerated().map { Station(id: $0, name: $1.name, kana: $1.reading) }
    var index = IMEIndex(stations, name: \.name, reading: \.kana)
    var found = 0
    // Each round removes more, and the last removes every row.
    for (round, divisor) in [7, 5, 3, 2, 1].enumerated() {
        for (number, row) in crowd.rows(75).enumerated() {
            let station = Station(id: 100 * (round + 1) + number, name: row.name, kana: row.reading)
            stations.append(station)
            index.add(station, name: station.name, reading: station.kana)
        }
        stations.removeAll { $0.id % divisor == 0 }
        index.remove { $0.id % divisor == 0 }
        let fresh = IMEIndex(stations, name: \.name, reading: \.kana)
        for (number, text) in ([" "] + (0..<60).map { _ in crowd.query() }).enumerated() {
            let limit = [nil, 1, 5][number % 3]
            found += fresh.search(text, limit: 1).count
            #expect(index.search(text, limit: limit) == fresh.search(text, limit: limit), "\(text)")
        }
    }
    #expect(found > 60)
}

@Test func aTextSearchesSeveralFields() {
    let rows = [["新宿", "山手線", "JY17"], ["新橋", "銀座線", "G08"]]
    let index = IMEIndex(rows, name: { $0[0] }, others: { Array($0.dropFirst()) })
    #expect(index.search("新 銀座") == [rows[1]] && index.search("jy1") == [rows[0]])
    #expect(keysMeet(SearchKeys.forText("jy1"), SearchKeys.forRow(name: "新宿", others: ["JY17"])))
}

@Test(arguments: [3, 100])
func emptyTextsAndLimitsFindNothing(count: Int) {
    let index = IMEIndex(0..<count, name: { "あ\($0)" })
    #expect([index.search(""), index.search("あ", limit: 0), index.search("あ", limit: -1)] == [[], [], []])
    #expect(index.search("　", limit: 2) == [0, 1])
    #expect(IMEIndex([String](), name: \.self).search("あ").isEmpty)
}

@Test func theTableWithoutICUTypesAsTheOneThroughICUDoes() {
    var random = SeededRandom(seed: 8)
    for _ in 0..<2000 {
        let keys = String((0..<6).map { _ in random.pick(Array("aiueokstnhmyrwgzdbpjfvcqxl'-.,nny")) })
        #expect(RomajiTable.plain.transliterate(keys) == RomajiTable.standard.transliterate(keys), "\(keys)")
    }
}
