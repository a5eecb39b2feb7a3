import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport
import TestSupport
import Testing

func defaultSimulation(_ set: String = "default", matcher: Matcher = .ime) throws -> Simulation {
    Simulation(
        corpus: try Corpus(contentsOfFile: Repository.corpora("\(set)/corpus.jsonl")),
        catalog: try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv")), matcher: matcher)
}

func detailedRuns(_ simulation: Simulation, _ policies: String...) throws -> [Run] {
    let experiment = try Experiment(simulation, policies: policies.flatMap(Policy.expanding))
    return try experiment.run(experiment.trials, keeping: .history)
}

/// Keys 100 ms apart, looking for りんご by `contains` with 80 ms of latency.
private func replay(_ script: String, _ policy: String, _ adjust: (inout Simulation) throws -> Void = { _ in }) throws
    -> (TraceResult, Observation)
{
    let events = try Key.script(script).enumerated().map { Trace.Event(time: 1000 + Double($0) * 100, .key($1)) }
    let catalog = Catalog(rows: [("りす", ""), ("りんご", "")])
    var simulation = Simulation(
        corpus: Corpus(traces: [Trace(id: "a", target: "りんご", events: events)]), catalog: catalog, matcher: .contains)
    try adjust(&simulation)
    let run = try detailedRuns(simulation, policy)[0]
    return (run.traces[0], run.observations[0])
}

@Test func liveShowsTheTargetEarlyThenBlanksOnPendingLetters() throws {
    let (metrics, history) = try replay("ringo{Enter}{Enter}", "live")
    #expect(Metric.allCases.map { metrics[$0] } == [6, 180, 180, 480, 2, 80, 1, 780, 6, 380, 4])
    #expect(history.responses == [80, 80, 80, 80, 80] && !metrics.endsStale)
}

@Test func commitOnlyAnswersEveryChangeAtTheEnd() throws {
    let (metrics, history) = try replay("ringo{Enter}", "commit-only")
    #expect(history.sent.map(\.time) == [1500] && metrics[.target] == 580 && metrics[.keysToTarget] == 6)
    #expect(history.responses == [580, 480, 380, 280, 180])
}

@Test func earlyReadEndsStaleWithoutACommit() throws {
    let (metrics, history) = try replay("ringo", "early-read")
    #expect(metrics.endsStale && metrics[.targetStays] == nil && history.responses.last == .some(nil))
}

@Test func fewerVisibleRowsDelayTheTarget() throws {
    #expect(try replay("ringo", "live") { $0.visibleRows = 1 }.0[.target] == 480)
}

@Test(arguments: [("newest", ["ｒ", "りｎ"]), ("cancel", ["ｒ", "りｎ"]), ("any", ["ｒ", "りｎ", "り"])])
func aSlowAnswerOverwritesANewerOneOnlyUnderAny(responses: String, shown: [String]) throws {
    let history = try replay("rin", "live,responses=\(responses)") { $0.latencyTable = [ExactText("り"): 500] }.1
    #expect(history.shown.map(\.request.text) == shown)
}

@Test func cancelDropsAnAnswerOnceAnythingElseIsAsked() throws {
    #expect(
        try replay("rin", "live,responses=cancel") { $0.latency = .fixed(100) }.1.shown.map(\.request.text) == ["りｎ"])
}

@Test(arguments: [("yes", false), ("no", true)])
func aTapThatSkipsShouldChangeLeavesADelayedReadStale(reaches: String, endsStale: Bool) throws {
    let metrics = try replay("ri{Tap}", "delayed-read:50") {
        $0.typing.platform = try Platform("uikit,tap-reaches-should-change=\(reaches)")
    }.0
    #expect(metrics.endsStale == endsStale)
}

@Test func anEditComesBeforeATimerDueAtTheSameFractionalInstant() throws {
    let events = [(32.16, "り"), (332.16, "りん")].map { Trace.Event(time: $0, .state(FieldState(marked: $1), key: nil)) }
    let simulation = Simulation(corpus: Corpus(traces: [Trace(id: "a", events: events)])) { _ in [] }
    #expect(try detailedRuns(simulation, "debounce:300")[0].observations[0].sent.map(\.request.text) == ["りん"])
}

@Test func everyPolicyMeetsTheSameLuck() throws {
    var simulation = try defaultSimulation()
    simulation.latency = .varying(median: 80, p95: 400)
    let runs = try detailedRuns(simulation, "live,responses=any", "commit-only,responses=any")
    let latencies = runs.map { run in
        run.observations.map { history in
            Dictionary(history.sent.map { sent in (sent.request.text, sent.time) }) { first, _ in first }
                .map { text, time in (text, (history.shown.first { $0.request.text == text }?.screen.time ?? 0) - time)
                }
        }
    }
    for (live, commitOnly) in zip(latencies[0], latencies[1]) {
        for (text, latency) in commitOnly { #expect(live.first { $0.0 == text }?.1.tidied == latency.tidied) }
    }
    let all = Statistics(latencies[0].joined().map(\.1))
    #expect((72...88).contains(all.p50 ?? 0) && (350...450).contains(all.p95 ?? 0))
}

@Test func percentilesAreByNearestRank() {
    var random = SeededRandom(seed: 3)
    for count in [1, 2, 19, 20, 21, 500] {
        let values = (0..<count).map { _ in
            random.chance(0.3) ? 80 : (random.fraction() * random.pick([1, 100, 1e6])).tidied
        }
        let sorted = values.sorted()
        let statistics = Statistics(possibly: values + [nil])
        #expect(
            [statistics.p50, statistics.p95]
                == [0.5, 0.95].map { sorted[Int((Double(count) * $0 - 1e-9).rounded(.up)) - 1] })
        #expect(statistics.missing == 1)
    }
    #expect(Statistics(possibly: [nil]).p50 == nil)
}

@Test(arguments: ["default", "flick", "toggle", "browsers"])
func imeAwareAlwaysEndsRightWithAFractionOfTheQueries(set: String) throws {
    var simulation = try defaultSimulation(set)
    simulation.latency = .varying(median: 120, p95: 900)
    let runs = try simulation.run(["live", "ime-aware", "ime-aware,eager"].map(Policy.init))
    for run in runs.dropFirst() {
        #expect(
            run.summary.endsStale == 0 && run.summary[.targetStays].missing == runs[0].summary[.targetStays].missing)
        #expect(run.meanQueries < 0.4 * runs[0].meanQueries)
    }
}

/// Repeats and empty texts aside, the same texts within 15 ms.
@Test func replaySendsWhatRealTimersSentInRealBrowsers() throws {
    let real = try TextFile(path: Repository.corpora("browsers/real-timers.jsonl")).jsonRecords { $0 }.map(\.record)
    func changes(_ sent: [(Double, String)]) -> [(Double, String)] {
        let queries = sent.filter { !$0.1.isEmpty }
        return zip(queries, [(0, "")] + queries).filter { $0.1 != $1.1 }.map(\.0)
    }
    var differing: [String] = []
    for run in try detailedRuns(
        defaultSimulation("browsers"), "commit-only", "live", "delayed-read:100", "debounce:200")
    {
        #expect(run.traces.map(\.id) == real.map { $0["id"]?.string })
        for (history, trace) in zip(run.observations, real) {
            let theirs = changes(
                (trace["sent"]?[run.policy]?.array ?? []).map { ($0.array?[0].number ?? 0, $0.array?[1].string ?? "") })
            let ours = changes(history.sent.map { ($0.time, $0.request.text) })
            if !ours.elementsEqual(theirs, by: { $0.1 == $1.1 && abs($0.0 - $1.0) <= 15 }) {
                differing.append("\(trace["id"]?.string ?? "") \(run.policy)")
            }
        }
    }
    // Chromium sends no input event at a blur, so its timer is not restarted. In the other two, a key came within
    // a few milliseconds of the timer.
    #expect(
        differing == ["chromium-blur debounce:200", "webkitgtk-14 debounce:200", "webkitgtk-mid-text debounce:200"])
}
