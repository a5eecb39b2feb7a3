import IMESupport
import TestSupport
import Testing

/// The built binary, run as a user runs it. One at a time, since each blocks a thread and uses both cores.
@Suite(.blocking, .serialized) struct Commands {
    @Test func aBareBenchComparesMatchersAndPoliciesWithin100Columns() throws {
        let run = try Shell("imesim bench")
        #expect(run.status == 0 && run.errors == "")
        #expect(run.output.split(separator: "\n").allSatisfy { String($0).displayWidth <= 100 })
        for text in [
            "commit-only", "delayed-read:100", "debounce:300", "contains", "synthetic", "Today a customer waits",
            "matcher alone",
        ] {
            #expect(run.output.contains(text))
        }
    }

    @Test(arguments: ["default", "fruits", "browsers", "flick", "toggle", "plans", "countries", "films"])
    func aShippedCorpusGivesExactlyItsBaseline(set: String) throws {
        let run = try Shell(
            #"new=$PWD/new.json; cd "$CORPORA"; imesim check --corpus \#(set)/corpus.jsonl $(cat \#(set)/options) --baseline "$new" --update >/dev/null"#
                + #" && diff \#(set)/baseline.json "$new""#)
        #expect(run.status == 0, "\(run.output)\(run.errors)")
    }

    @Test(arguments: [
        ("plans", "", 0.0), ("plans", "--naive-triggers", 3), ("films", "", 0), ("films", "--naive-triggers", 2),
        ("countries", "", 0),
    ])
    func theTokenExamplesFindTheirTargetsUnlessTheTriggersAreNaive(set: String, flag: String, missing: Double) throws {
        let run = try Shell(
            #"cd "$CORPORA"; imesim bench --corpus \#(set)/corpus.jsonl $(cat \#(set)/options) \#(flag) --json"#)
        #expect(try run.json()["runs"]?.array?.last?["summary"]?["target_ms"]?["missing"]?.number == missing)
    }

    @Test(arguments: [
        ("bnch", "did you mean 'bench'"), ("bench --polcy live", "did you mean '--policy'"),
        ("bench --policy", "needs a value"),
        ("bench --latency fast", "'fast'"), ("bench --corpus absent.jsonl", "absent.jsonl: cannot be read"),
        ("bench --json --csv", "choose one"),
        ("bench --visible 0", "from 1 to 1,000"), ("bench --timeline t9999", "unknown trace"),
        ("bench --html no/folder/a.html", "cannot be written"),
        ("bench --catalog /dev/zero", "bytes in a file"), ("check", "--update"), ("compose", "a script"),
        ("search あ --token knd=food", "did you mean 'kind'"),
        ("record --catalog a.csv --out a.csv", "would overwrite"), ("search あ > /dev/full", "no space left"),
    ])
    func badUsageGetsStatus2AndOneLine(arguments: String, cause: String) throws {
        let run = try Shell("imesim \(arguments)")
        #expect(run.status == 2 && run.output == "")
        #expect(run.errors.contains(cause) && run.errors.split(separator: "\n").count == 1, "\(run.errors)")
    }

    @Test func aRegressionNamesACommandThatShowsItsTimeline() throws {
        let scratch = try Scratch()
        let check = #"imesim check --corpus "$CORPORA/flick/corpus.jsonl" --baseline b.json"#
        #expect(try Shell("\(check) --policy debounce:100 --update", in: scratch).status == 0)
        let stored = try scratch.read("b.json")
        #expect(try Shell(check, in: scratch).status == 0)
        let slow = try Shell("\(check) --latency 900 --junit junit.xml", in: scratch)
        #expect(
            try slow.status == 1 && scratch.read("b.json") == stored && scratch.read("junit.xml").contains("<failure"))
        let command = try #require(slow.output.split(separator: "To see why: ").last?.split(separator: "\n").first)
        #expect(try Shell(String(command), in: scratch).output.contains("★"))
    }

    @Test func aWriteThatFailsLeavesTheOldFileAndNoDraft() throws {
        let scratch = try Scratch()
        try scratch.write("report.html", "old")
        let run = try Shell("ulimit -f 4; imesim bench --policy live --html report.html", in: scratch)
        #expect(try run.status == 2 && scratch.names() == ["report.html"] && scratch.read("report.html") == "old")
    }

    @Test func resultsDoNotDependOnTheThreadCount() throws {
        let outputs = try [1, 4].map {
            try Shell("IMESIM_THREADS=\($0) imesim sweep --latency median=80,p95=400 --max-queries 5 --json").output
        }
        #expect(outputs[0] == outputs[1] && outputs[0].contains("recommendation"))
    }

    @Test func aCatalogWithoutACorpusGetsASynthesisedOne() throws {
        let run = try Shell(
            #"imesim bench --catalog "$CORPORA/fruits/catalog.csv" --keyboard flick --csv --policy live"#)
        #expect(run.errors.contains("synthesised") && run.output.split(separator: "\n").count == 2)
    }

    @Test func theDriverOnTheWallClockSendsWhatReplaySends() throws {
        let scratch = try Scratch()
        try scratch.write(
            "c.jsonl",
            #"{"id":"a","target":"寿司","events":[{"t":0,"key":"s"},{"t":20,"key":"u"},{"t":40,"key":"Enter"}]}"#)
        let replays = try Shell(
            "imesim bench --corpus c.jsonl --policy live --policy commit-only --real-time --json", in: scratch
        ).json()["real_time"]
        #expect(replays?.array?.map { $0["same_queries"]?.number } == [1, 1])
    }

    @Test func aServicesAnswersAreSavedAndReplayedOffline() throws {
        let scratch = try Scratch()
        let service = MockService { $0.query == "す" ? .init(status: 500) : .init(#"[{"name":"寿司"}]"#) }
        try scratch.write(
            "c.jsonl",
            #"{"id":"a","target":"寿司","events":[{"t":0,"marked":"す"},{"t":200,"marked":"すし"},{"t":400,"before":"すし"}]}"#
        )
        let bench = "imesim bench --corpus c.jsonl --json"
        let backend = "--backend '\(service.url)/?q={query}'"
        let partly = try Shell("\(bench) --policy live \(backend)", in: scratch)
        #expect(
            try partly.errors.contains("failed 1 of the 2 requests")
                && partly.json()["runs"]?.array?[0]["summary"]?["failed_queries"]?.number == 1)
        #expect(try Shell("imesim check --corpus c.jsonl --policy live --update \(backend)", in: scratch).status == 3)
        let online = try Shell("\(bench) --policy commit-only \(backend) --save-answers a.jsonl", in: scratch)
        service.stop()
        #expect(
            try Shell("\(bench) --policy commit-only --answers a.jsonl", in: scratch).output == online.output
                && online.status == 0)
    }

    @Test func aMissingMozcIsStatus3WithTheRemedy() throws {
        let run = try Shell(#"PATH=/nowhere "$(command -v imesim)" compose --ime mozc a"#)
        #expect(run.status == 3 && run.errors.contains("apt-get install"))
    }

    @Test(.enabled(if: Outside.has("mozc_emacs_helper"), "needs emacs-mozc-bin and mozc-server"))
    func mozcTypesASynthesisedCorpusAndIsGoneAfterAKill() throws {
        let mozc = "--ime mozc --mozc-user \(Outside.mozcUser)"
        let bench = try Shell(
            "imesim synth \(mozc) --count 10 --keys-only > c.jsonl && imesim bench \(mozc) --corpus c.jsonl --policy commit-only --json"
        )
        #expect(try bench.json()["runs"]?.array?[0]["summary"]?["target_ms"]?["missing"]?.number == 0)
        let killed = try Shell(
            """
            mkdir tmp; TMPDIR=$PWD/tmp imesim synth \(mozc) --count 100000 & sleep 1
            until group=$(pgrep -P $! mozc_emacs_help) && pgrep -g "$group" mozc_server; do kill -0 $! || exit 1; sleep 0.1; done
            kill -KILL $!
            timeout 60 sh -c "while ps -o stat= -p \\$(pgrep -d, -g $group || echo $group) | grep -qv Z || [ -n \\"\\$(ls tmp)\\" ]; do sleep 0.1; done"
            """)
        #expect(killed.status == 0, "\(killed.errors)")
    }

    @Test func everyCommandsHelpHasExamplesAndFitsThePage() throws {
        for name in [
            "bench", "sweep", "check", "compose", "search", "synth", "record", "import", "platforms", "completions",
        ] {
            let help = try Shell("imesim \(name) --help").output
            #expect(
                help.contains("Examples:\n  imesim \(name)")
                    && help.split(separator: "\n").allSatisfy { String($0).displayWidth <= 100 }, "\(name)")
        }
    }

    @Test func bashCompletesOptionsAndTheirValues() throws {
        let complete =
            #"source <(imesim completions bash); try() { COMP_WORDS=(imesim "$@"); COMP_CWORD=$#; _imesim; echo "${COMPREPLY[*]}"; }"#
        #expect(
            try Shell("\(complete); try sw; try bench --matc; try bench --keyboard fl").output
                == "sweep\n--matcher\nflick\n")
    }

    @Test(.enabled(if: Outside.has("zsh") && Outside.has("fish"), "needs zsh and fish"))
    func zshAndFishAcceptTheirCompletions() throws {
        #expect(try Shell("imesim completions zsh > _imesim && zsh -n _imesim").status == 0)
        #expect(
            try Shell(
                #"imesim completions fish > c.fish; fish -c 'source c.fish; complete -C "imesim bench --keyboard fl"'"#
            ).output.hasPrefix("flick"))
    }
}
