import IMEMatching
import IMESupport
import TestSupport
import Testing

@Suite(.blocking, .serialized) struct Verdicts {
    private let bench = #"imesim bench --corpus "$CORPORA/fruits/corpus.jsonl" --catalog "$CORPORA/fruits/catalog.csv""#
    private let change = "--today debounce:300 --policy live --matcher contains"

    @Test func theVerdictLeadsAndGivesEachGainAndTheSteps() throws {
        let output = try Shell("\(bench) \(change)").output
        #expect(output.hasPrefix("Today a customer waits"))
        for text in ["policy alone", "matcher alone", "imesim keys", "imesim ship"] { #expect(output.contains(text)) }
    }

    @Test(arguments: [("ja_JP.UTF-8", ""), ("C", "--lang ja")])
    func japaneseChangesTheWordsAndNotTheJSON(locale: String, flag: String) throws {
        let command = "env -u LC_ALL -u LC_MESSAGES LANG=\(locale) \(bench) \(change) \(flag)"
        let scratch = try Scratch()
        let english = try Shell("\(bench) \(change) --lang en --json").output
        let text = try Shell("\(command) --html r.html", in: scratch).output
        #expect(text.hasPrefix("現在") && text.split(separator: "\n").allSatisfy { String($0).displayWidth <= 100 })
        #expect(
            try scratch.read("r.html").contains(#"<html lang="ja">"#)
                && !scratch.read("r.html").contains(Repository.root))
        #expect(try Shell("\(command) --json").output == english && english.contains("both_ms"))
    }

    @Test func checkPutsWhatChangedInMarkdown() throws {
        let scratch = try Scratch()
        let check = #"imesim check --corpus "$CORPORA/flick/corpus.jsonl" --policy live"#
        try Shell("\(check) --update", in: scratch)
        let faster = try Shell("\(check) --latency 20", in: scratch)
        let slower = try Shell("\(check) --latency 900 --markdown", in: scratch)
        #expect(faster.status == 0 && faster.output.contains("Better: target_ms.p50"))
        #expect(slower.status == 1 && slower.output.contains("**FAIL** live") && slower.output.contains("passes"))
    }

    @Test func checkSaysWhatItFoundAndWroteInJapanese() throws {
        let scratch = try Scratch()
        let check = #"imesim check --lang ja --corpus "$CORPORA/flick/corpus.jsonl" --baseline b.json --policy live"#
        let update = try Shell("\(check) --policy commit-only --update", in: scratch)
        #expect(update.errors == "2 件の結果を b.json に書き込みました。\n")
        let same = try Shell(check, in: scratch)
        #expect(same.output.hasSuffix("合格   live（照合は ime）\n1 件の結果はすべて合格です。\n"))
        #expect(same.errors.contains("今回は実行していません：commit-only（照合は ime）"))
        let slower = try Shell("\(check) --latency 900 --json", in: scratch)
        #expect(slower.status == 1 && slower.errors.contains("に悪化しました"))
        #expect(try slower.output == Shell("\(check) --latency 900 --json --lang en", in: scratch).output)
    }

    @Test func imeAwareRecoversFromAServiceThatFailsOnce() throws {
        let scratch = try Scratch()
        let asks = Locked(0)
        let service = MockService {
            $0.query == "すし" && asks.add(1) == 1 ? .init(status: 500) : .init(#"[{"name":"寿司"}]"#)
        }
        defer { service.stop() }
        try scratch.write("c.jsonl", #"{"id":"a","events":[{"t":0,"marked":"すあ"},{"t":200,"marked":"すし"}]}"#)
        let run = try Shell(
            "imesim bench --corpus c.jsonl --policy ime-aware --json --backend '\(service.url)/?q={query}'", in: scratch
        )
        let summary = try run.json()["runs"]?.array?[0]["summary"]
        #expect(summary?["ends_stale"]?.number == 0 && summary?["failed_queries"]?.number == 1)
    }

    @Test func oddInputsGetAWarning() throws {
        let scratch = try Scratch()
        let service = MockService { _ in .init("[]") }
        defer { service.stop() }
        try scratch.write("t.tsv", "zzz\t500\n")
        #expect(
            try Shell("\(bench) --policy live --latency-table t.tsv", in: scratch).errors.contains("no line matches"))
        #expect(
            try Shell("imesim bench --policy commit-only --backend '\(service.url)/?q={query}'").errors.contains(
                "built-in corpus"))
    }

    @Test func helpListsTheCommonOptionsFirst() throws {
        let flags = try Shell("imesim bench --help").output.split(separator: "\n").filter { $0.hasPrefix("  --") }
        #expect(flags.prefix(3).map { $0.split(separator: " ")[0] } == ["--catalog", "--corpus", "--today"])
    }
}
