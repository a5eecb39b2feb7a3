import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESystem
import TestSupport
import Testing

/// The rows that a backend returns for keys, beside those that the matcher finds.
private struct Comparison {
    private let matcher: IMEMatcher
    private let index: MatchIndex
    /// The rows that have each part of a key.
    private var rowsByPart: [[Unicode.Scalar]: Set<Int>] = [:]
    private(set) var (matched, fetched) = (0, 0)

    init(_ rows: [(name: String, reading: String)], matcher: IMEMatcher = .standard) {
        let cells = rows.map { SearchedCells(name: $0.name, reading: $0.reading) }
        self.matcher = matcher
        index = MatchIndex(count: rows.count, matcher: matcher) { cells[$0] }
        for row in rows.indices {
            for key in matcher.keys(forRow: cells[row]).map({ Array($0.unicodeScalars) }) {
                for start in key.indices {
                    for end in start...key.count { rowsByPart[Array(key[start..<end]), default: []].insert(row) }
                }
            }
        }
    }

    mutating func expectNoLoss(_ text: String) {
        let keys = matcher.keys(forText: text)
        let matches = index.ranks(matching: text, limit: .max, admits: nil)
        let rows = Set(keys.flatMap { rowsByPart[Array($0.unicodeScalars)] ?? [] })
        #expect(rows.isSuperset(of: matches), "\(text) by \(keys)")
        #expect(keys.count <= 32 && keys.allSatisfy { $0.unicodeScalars.count <= 16 }, "\(text)")
        matched += matches.count
        fetched += rows.count
    }
}

@Test(arguments: [Keyboard.romaji, .flick, .toggle, .jisKana])
func keysLoseNoRowOnAnyKeyboardAndFetchAtMostTwice(keyboard: Keyboard) throws {
    let catalog = try places()
    let matcher = IMEMatcher(table: .standard, allowsToggle: keyboard == .toggle)
    var comparison = Comparison(Array(zip(catalog.names, catalog.readings)), matcher: matcher)
    let texts = try halfTypedTexts(of: catalog, rows: 0..<30, on: keyboard)
    for (text, row) in texts {
        let name = catalog.names[row]
        comparison.expectNoLoss(text)
        comparison.expectNoLoss("\(name.suffix(1))　\(text)")
        for dropped in 1...3 { comparison.expectNoLoss("\(name.prefix(1))\(text.dropFirst(dropped))") }
    }
    #expect(texts.count > 100 && comparison.matched > texts.count)
    #expect(comparison.fetched <= 2 * comparison.matched)
}

@Test func keysLoseNoRowByAnySpelling() {
    var crowd = CrowdedRows(seed: 9)
    var comparison = Comparison(crowd.rows(400))
    for _ in 0..<2000 { comparison.expectNoLoss(crowd.query()) }
    #expect(comparison.matched > 10_000)
}

@Test func aTableWithManyEndingsStillGivesFewKeys() throws {
    let kana = (0x4E00..<0x4E30).compactMap(Unicode.Scalar.init).map(String.init)
    let table = try RomajiTable(rules: kana.enumerated().map { RomajiTable.Rule("q\($0 + 10)", $1) })
    var comparison = Comparison(kana.map { ("あ" + $0, "") }, matcher: IMEMatcher(table: table, allowsToggle: false))
    for text in ["q", "あq"] { comparison.expectNoLoss(text) }
    #expect(comparison.matched == 2 * kana.count)
}

@Test func noKeyHoldsWhiteSpace() {
    let spaces = (0...0x3000).compactMap(Unicode.Scalar.init).filter(\.properties.isWhitespace)
    for text in spaces.map({ "あ\($0)い" }) + ["¨", "あ゛", "ﷺ"] {
        let keys = SearchKeys.forRow(name: text) + SearchKeys.forText(text)
        #expect(!keys.joined().unicodeScalars.contains { $0.properties.isWhitespace }, "\(text)")
    }
    #expect(SearchKeys.forText("") == [] && SearchKeys.forText("　") == [""])
}

/// Each is a row's keys as a release stored them, and texts that found it then.
@Test(arguments: [
    ("自由か丘 しゆうかおか しゆかおか", "自由が丘 自由ケ丘 自由がお"),
    ("山の手線 やまのてせん", "山の手 山の手せ の手線"),
    ("いんたーふりたー いんたーふりた いんたふりた", "いんたーぷりたー インターｐ プリタ"),
    ("さーはー管理 さーはーかんり さーは管理 さーはかんり さは管理 さはかんり", "サーバー管理 サーバ管り"),
    ("数学ii すうかくに 数学いい すかくに", "数学Ⅱ 数学II Ⅱ"),
    ("ひたみんc", "びたみｎC ミンc"),
    ("iphone いpほね いphone", "いpほね いPho"),
])
func storedKeysStillFindTheirRows(stored: String, texts: String) {
    for text in texts.split(separator: " ").map(String.init) {
        #expect(keysMeet(SearchKeys.forText(text), stored.split(separator: " ").map(String.init)), "\(text)")
    }
}

/// If this fails, rows' keys have changed. Unless keys were only added, those that users have stored no longer fit:
/// raise `SearchKeys.version`. Then update the hash.
@Test func keysChangeOnlyWithTheirVersion() {
    var crowd = CrowdedRows(seed: 10)
    let keys = crowd.rows(300).flatMap { SearchKeys.forRow(name: $0.name, reading: $0.reading) }
    let tables = MatcherTables.texts.filter { $0.key != "PENDING_ENDINGS" }.map(\.value)
    let hash = ExactText((keys + tables).joined(separator: " ")).stableHash
    #expect([SearchKeys.version: hash] == [1: 12_012_988_658_936_359_641])
}
