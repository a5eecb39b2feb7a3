// Types into docs/recipes/SQLiteKeys.swift, and holds its screen equal to an IMEIndex's. Start it with ./run.
import Foundation
import IMEMatching

func expect(_ holds: Bool, _ what: @autoclosure () -> String) {
    guard !holds else { return }
    print("SQLiteKeys.swift failed: \(what())")
    exit(1)
}

@MainActor func screen(of search: ItemSearch, after text: String) async throws -> [String] {
    search.edited(FieldState(before: text))
    while search.isLoading { try await Task.sleep(for: .milliseconds(1)) }
    return search.rows.map(\.name)
}

let path = CommandLine.arguments[2]
let lines = try String(contentsOfFile: CommandLine.arguments[1], encoding: .utf8).split(whereSeparator: \.isNewline)
let odd = ["100%_果汁,", "O'Neil,", "𠮷野家,よしのや", "・,", "あいうえおかきくけこさしすせそたちつてと,", "数学Ⅱ,すうがくに", "蔓延,まんえん"]
let items = (lines.dropFirst().map(String.init) + odd).enumerated().map { id, line in
    let cells = line.components(separatedBy: ",")
    return Item(id: id, name: cells[0], reading: cells[1])
}
let index = IMEIndex(items, name: \.name, reading: \.reading)
let store = try ItemStore(path: path)
try await store.save(items)
let search = ItemSearch(store: store)

// Keys drop voicing, so these are the readings that an unranked page loses.
let voiced = items.map(\.reading).filter { $0.first.map("がぎぐげござじだどばびぶべ".contains) == true }
let texts = voiced + ["%_", "'", "吉の", "あいうえおかきくけこさしすせそたちつ", "tokyo", "東京えｋ", "数学2", "まん延"]
var compared = 0
for whole in texts {
    for text in (1...whole.count).map({ String(whole.prefix($0)) }) {
        let shown = try await screen(of: search, after: text)
        guard try await store.page(for: text, limit: 100).count < 100 else { continue }
        expect(shown == index.search(text).map(\.name), "\(text) shows \(shown)")
        compared += 1
    }
    expect(!search.rows.isEmpty, "\(whole) finds nothing")
}
expect(voiced.count > 10 && compared > 100, "only \(compared) screens were compared")

try await store.save([Item(id: 0, name: "月面基地", reading: "げつめんきち")])
search.refresh()
expect(try await screen(of: search, after: "げつめ") == ["月面基地"], "a saved item is not found")
expect(try await !screen(of: search, after: items[0].name).contains(items[0].name), "a replaced item is found")
try await store.remove(id: 0)
search.refresh()
expect(try await screen(of: search, after: "げつめ").isEmpty, "a removed item is found")

let database = try Database(path: path)
let plan = try database.run("explain query plan " + ItemStore.find, "1", "か", "き", "1").joined().joined()
expect(plan.contains("PRIMARY KEY (inside=? AND suffix>? AND suffix<?)"), "the search is no range scan: \(plan)")

try database.run("delete from suffixes")
try database.run("pragma user_version = 0")
expect(try await ItemStore(path: path).page(for: "まんえん", limit: 1).count == 1, "old keys are not written again")

try database.run("drop table suffixes")
_ = try await screen(of: search, after: "ぬぬ")
expect(search.failure is Database.Failure, "a failure is not reported")
print("SQLiteKeys.swift: \(compared) screens equal the index's")
