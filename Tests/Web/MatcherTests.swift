import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport
import IMEWeb
import TestSupport
import Testing

/// Holds the JavaScript matcher equal to the Swift one.
@Suite(.enabled(if: Outside.has("node"))) struct JavaScriptMatcher {
    private typealias Row = (name: String, reading: String)

    /// What `expression` gives for each of the inputs, with the package as `imesim` and an `index` of the rows.
    private func evaluate(_ expression: String, on inputs: [JSON], rows: [Row] = []) throws -> [String] {
        let scratch = try Scratch()
        for file in try WebPackage.files(version: "0.0.0") { try scratch.write(file.name, file.text) }
        let data: JSON = ["rows": .array(rows.map(json)), "inputs": .array(inputs)]
        try scratch.write("data.json", data.text)
        try scratch.write(
            "try.js",
            """
            import * as imesim from "./imesim.js";
            import {readFileSync} from "node:fs";
            const {rows, inputs} = JSON.parse(readFileSync("data.json"));
            const index = imesim.createIndex(rows.map((row, id) => ({...row, id})));
            console.log(JSON.stringify(inputs.map(input => \(expression))));
            """)
        let run = try Shell("node try.js", in: scratch)
        let answers = try #require(try? run.json().array, "\(run.errors)")
        try #require(answers.count == inputs.count)
        return answers.map(\.text)
    }

    private func json(_ row: Row) -> JSON { ["name": .string(row.name), "reading": .string(row.reading)] }
    private func text(_ keys: [String]) -> String { JSON.array(keys.map(JSON.string)).text }

    /// Both sides of the size from which JavaScript builds an index.
    @Test(arguments: [50, 400])
    func rowsAndTheirOrderAreTheSame(count: Int) throws {
        var crowd = CrowdedRows(seed: UInt64(count))
        let rows = crowd.rows(count)
        let index = IMEIndex(rows.indices, name: { rows[$0].name }, reading: { rows[$0].reading })
        let searches = (0..<1500).map { ($0 < 2 ? ["", " "][$0] : crowd.query(), [1, 10, 1000][$0 % 3]) }
        let answers = try evaluate(
            "index.search(...input).map(row => row.id)",
            on: searches.map { .array([.string($0), .number(Double($1))]) },
            rows: rows)
        for ((text, limit), answer) in zip(searches, answers) {
            #expect(answer == JSON.array(index.search(text, limit: limit).map { .number(Double($0)) }).text, "\(text)")
        }
        #expect(answers.count { $0 != "[]" } > 400)
    }

    @Test func anIndexThatWasEditedAnswersAsANewOne() throws {
        var crowd = CrowdedRows(seed: 5)
        let rows = crowd.rows(1000)
        let texts = [" "] + (0..<100).map { _ in crowd.query() }
        // It passes the size from which it is indexed, gets holes, and is packed again.
        let script = """
            {
              const all = rows.map((row, id) => ({...row, id})), edited = imesim.createIndex(all.slice(0, 200));
              return [5, 3, 2].map((divisor, round) => {
                all.slice(200 + 200 * round, 400 + 200 * round).forEach(edited.add);
                edited.remove(row => row.id % divisor === 0);
                return input.map(text => edited.search(text, 20).map(row => row.id));
              });
            }
            """
        var kept = Array(0..<200)
        let expected = [5, 3, 2].enumerated().map { round, divisor in
            kept = (kept + (200 + 200 * round..<400 + 200 * round)).filter { $0 % divisor != 0 }
            let index = IMEIndex(kept, name: { rows[$0].name }, reading: { rows[$0].reading })
            return JSON.array(texts.map { .array(index.search($0, limit: 20).map { JSON($0) }) })
        }
        #expect(try evaluate(script, on: [.array(texts.map(JSON.string))], rows: rows) == [JSON.array(expected).text])
    }

    @Test func matchedRangesAreTheSame() throws {
        var crowd = CrowdedRows(seed: 6)
        let places = try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
        let rows = crowd.rows(200) + zip(places.names, places.readings).map { ($0, $1) }
        let index = IMEIndex(rows, name: \.name, reading: \.reading)
        let texts = (0..<400).map { _ in crowd.query() } + places.readings.map { String($0.suffix(3)) }
        let pairs = texts.flatMap { text in index.search(text, limit: 2).map { (row: $0, text: text) } }
        let answers = try evaluate(
            "imesim.ranges(...input)", on: pairs.map { .array([json($0.row), .string($0.text)]) })
        for ((row, text), answer) in zip(pairs, answers) {
            let ranges = Highlight.ranges(of: text, inName: row.name, reading: row.reading).map { range in
                JSON.array([range.lowerBound, range.upperBound].map { JSON($0.utf16Offset(in: row.name)) })
            }
            #expect(answer == JSON.array(ranges).text, "\(text) in \(row)")
        }
        #expect(pairs.count > 500)
    }

    @Test func keysOfRowsAreTheSame() throws {
        var crowd = CrowdedRows(seed: 1)
        var random = SeededRandom(seed: 2)
        let places = try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
        let latin = (0..<500).map { _ in String((0..<8).map { _ in random.pick(Array("aioenntcwzhyANPｎＡ１ -−./'~é")) }) }
        let rows = crowd.rows(1500) + zip(places.names, places.readings).map { ($0, $1) } + latin.map { ($0, "") }
        for (row, answer) in zip(rows, try evaluate("imesim.rowKeys(input)", on: rows.map(json))) {
            #expect(answer == text(SearchKeys.forRow(name: row.name, reading: row.reading)), "\(row)")
        }
    }

    @Test func keysOfOtherFieldsAreTheSame() throws {
        var crowd = CrowdedRows(seed: 7)
        let rows = (0..<300).map { _ in crowd.rows(3).map(\.name) }
        let answers = try evaluate(
            "imesim.rowKeys({name: input[0]}, {others: () => input.slice(1)})",
            on: rows.map { .array($0.map(JSON.string)) })
        for (cells, answer) in zip(rows, answers) {
            #expect(answer == text(SearchKeys.forRow(name: cells[0], others: Array(cells.dropFirst()))), "\(cells)")
        }
    }

    @Test func keysOfTextsAreTheSame() throws {
        var crowd = CrowdedRows(seed: 3)
        let texts = (0..<2000).map { _ in crowd.query() } + ["", " ", String(repeating: "nanam", count: 9)]
        for (query, answer) in zip(texts, try evaluate("imesim.queryKeys(input)", on: texts.map(JSON.string))) {
            #expect(answer == text(SearchKeys.forText(query)), "\(query)")
        }
    }

    @Test func whatCoversIsTheSame() throws {
        var crowd = CrowdedRows(seed: 4)
        let pairs = (0..<2000).map { _ in crowd.query() }.map { ($0, crowd.continuation(of: $0)) }
        let answers = try evaluate("imesim.covers(...input)", on: pairs.map { .array([.string($0), .string($1)]) })
        for (pair, answer) in zip(pairs, answers) {
            #expect(answer == String(IMEMatcher.standard.covers(pair.0, pair.1)), "\(pair)")
        }
        #expect(Set(answers) == ["true", "false"])
    }

    /// Node folds with ICU, and Swift without it. Characters newer than Unicode 13 depend on the versions of the two.
    @Test func everyCharacterFoldsTheSame() throws {
        let ranges: [ClosedRange<UInt32>] = [1...0x33FF, 0xF900...0xFFFF, 0x1D400...0x1D4FF, 0x1F100...0x1F2FF]
        let scalars = ranges.joined().compactMap(Unicode.Scalar.init).filter { $0.properties.age?.major ?? .max <= 13 }
        let names = scalars.map { "か\($0)a\($0)" } + ["ｳﾞｧﾜﾞ", "ハ゜ひ\u{3099}", "e\u{301}", "\u{1112}\u{1161}\u{11AB}"]
        let answers = try evaluate("imesim.rowKeys({name: input})[0]", on: names.map(JSON.string))
        let differing = zip(names, answers).filter { JSON.string(SearchKeys.forRow(name: $0)[0]).text != $1 }
        #expect(differing.prefix(40).map(\.0) == [], "\(differing.count) differ")
    }
}
