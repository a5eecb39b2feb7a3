import IMECatalog
import IMEComposition
import IMEMeasurement
import IMESupport
import TestSupport
import Testing

@Suite struct Synthesis {
    private let catalog: Catalog
    private var settings = TypingSettings()

    init() throws {
        catalog = try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
        settings.convert(using: [catalog])
    }

    private func traces(_ count: Int, seed: UInt64 = 1, keyboard: Keyboard = .romaji, timing: Timing = Timing()) throws
        -> [Trace]
    {
        var settings = settings
        settings.keyboard = keyboard
        var synthesizer = Synthesizer(settings: settings)
        synthesizer.timing = timing
        let (traces, untypeable) = try synthesizer.traces(
            for: Synthesizer.intents(in: catalog), count: count, seed: seed)
        #expect(untypeable == [])
        return traces
    }

    private func keys(_ trace: Trace) -> [String] {
        (trace.json["events"]?.array ?? []).compactMap { $0["key"]?.string }
    }

    /// The 10th, 50th and 90th percentiles of the gaps before letters.
    private func gapPercentiles(_ traces: [Trace]) -> [Double] {
        let gaps = traces.flatMap { trace in
            zip(trace.events, zip(trace.events, keys(trace)).dropFirst()).filter { $1.1.count == 1 }.map {
                $1.0.time - $0.time
            }
        }.sorted()
        return [1, 5, 9].map { gaps[gaps.count * $0 / 10] }
    }

    @Test(arguments: [Keyboard.romaji, .flick, .toggle, .jisKana])
    func everyTracesKeysEndWithItsTarget(keyboard: Keyboard) throws {
        let player = TracePlayer(settings: settings)
        for trace in try traces(80, keyboard: keyboard) {
            #expect(try player.moments(of: trace.keysOnly()).last?.field.drawn == trace.target)
        }
    }

    @Test func aSeedAlwaysGivesTheSameTraces() throws {
        #expect(try traces(5).map(\.json.text) == traces(5).map(\.json.text))
        #expect(try traces(5).map(\.json.text) != traces(5, seed: 2).map(\.json.text))
    }

    @Test func tracesHaveSlipsHabitsAndSeveralCommits() throws {
        let scripts = try traces(400).map(keys)
        let presses = Array(scripts.joined())
        #expect((0.04...0.075).contains(Double(presses.count { $0 == "Backspace" }) / Double(presses.count)))
        #expect(scripts.contains { $0.count { $0 == "Enter" } > 1 })
        #expect(["shi", "si", "tsu", "tu"].allSatisfy(presses.joined().contains))
    }

    @Test(arguments: [(Timing.Typist.average, [88.0, 171, 501]), (.fast, [65, 117, 236]), (.slow, [142, 256, 802])])
    func gapsFollowThePublishedFigures(typist: Timing.Typist, published: [Double]) throws {
        var timing = Timing()
        timing.typist = typist
        for (ours, theirs) in zip(try gapPercentiles(traces(300, timing: timing)), published) {
            #expect(abs(ours / theirs - 1) < 0.2)
        }
    }

    @Test func likeTakesItsGapsFromARecording() throws {
        let recorded = try Corpus(contentsOfFile: Repository.corpora("browsers/corpus.jsonl")).traces
        let timing = try Timing(like: recorded.map(TracePlayer(settings: settings).moments))
        // The recording's gaps were drawn evenly from 60 to 450 ms.
        for (ours, theirs) in zip(try gapPercentiles(traces(100, timing: timing)), [99.0, 255, 411]) {
            #expect(abs(ours - theirs) < 30)
        }
    }

    @Test func namesThatMixLatinAndKanaAreTypedPartByPart() throws {
        let mixed = Catalog(rows: [("Tシャツ", ""), ("USBケーブル", ""), ("iPhoneケース", "")])
        let traces = try Corpus(synthesizing: 30, from: mixed).traces
        #expect(try Set(traces.compactMap { try drawn($0.keysOnly()).last }) == Set(mixed.names))
    }

    @Test func queriesAreDrawnByCountAndLatinIsTypedDirectly() throws {
        var options = Catalog.Options()
        options.isQueryList = true
        options.usesMeCab = false
        let queries = try Catalog(file: TextFile(name: "q.csv", text: "寿司,90\nwifi,10\nすきま,0\n"), options: options)
        let traces = try Synthesizer(settings: settings).traces(
            for: Synthesizer.intents(in: catalog, queries: queries), count: 100, seed: 1
        ).traces
        #expect((80...97).contains(traces.count { $0.target == "寿司" }))
        #expect(
            try traces.filter { $0.target == nil }.allSatisfy { try $0.keyboard == .direct && drawn($0).last == "wifi" }
        )
    }
}
