import IMESimKit
import TestSupport
import Testing

@MainActor private final class Service {
    let index: SearchIndex
    var asked: [String] = []

    init(_ index: SearchIndex) { self.index = index }

    func rows(for request: SearchRequest) async -> [String] {
        asked.append(request.text)
        await Task.yield()
        return index.rows(for: request).map(\.name)
    }
}

/// Asks at every edit, until an answer has held every match.
private struct StopsWhenComplete: CustomPolicy {
    let name = "stops"
    let rowsPerQuery: Int? = 2
    var isDone = false

    func edited(_ field: FieldState, at now: Double) -> [PolicyAction] { isDone ? [] : [.ask(field.text)] }

    mutating func answered(_ answer: PolicyAnswer, _ field: FieldState, at now: Double) -> [PolicyAction] {
        isDone = answer.isComplete && answer.rowCount == 1
        return answer.rowCount == 0 ? [.skipAnswer] : []
    }
}

@Suite struct LibraryParity {
    private let catalog: Catalog
    private let corpus: Corpus

    init() throws {
        catalog = try Catalog(contentsOfFile: Repository.corpora("fruits/catalog.csv"))
        corpus = try Corpus(synthesizing: 20, from: catalog, keyboard: .flick)
    }

    @Test func aTraceBuiltInMemoryHasItsOwnResults() throws {
        let trace = try Trace(
            id: "a", target: "りんご", keys: "ringo{Enter}", gaps: [.milliseconds(100), .milliseconds(300)])
        #expect(trace.events.map(\.time) == [0, 100, 400, 700, 1000, 1300])
        var simulation = Simulation(corpus: try Corpus([trace]), catalog: catalog, matcher: .contains)
        simulation.latency = .fixed(.milliseconds(50))
        simulation.latencies = ["り": .milliseconds(10)]
        let run = try simulation.run([.debounce(.milliseconds(200))])[0]
        #expect(run.traces.map(\.id) == ["a"] && run.traces[0][.target] == 310)
        let history = try #require(run.history(of: "a"))
        #expect(history.sent.map(\.request.text) == ["り", "りｎ", "りんｇ", "りんご", "りんご"])
        #expect(history.screens.first?.rows == ["りんご", "あおりんご"] && history.timeline.contains("[りんｇ]"))
        simulation.keepsHistories = false
        #expect(try simulation.run([.live])[0].history(of: "a") == nil)
    }

    @Test func timesDecideWhatToggleKeysType() throws {
        func typed(pausing pause: Int) throws -> String? {
            let trace = try Trace(id: "a", keys: "ああ", keyboard: .toggle, gaps: [.milliseconds(pause)])
            return try Corpus([trace]).typed()[0].events.last?.field?.text
        }
        #expect(try typed(pausing: 200) == "い" && typed(pausing: 2000) == "ああ")
        #expect(try FieldState.typing("こ{Modifier}", keyboard: .flick).map(\.marked) == ["こ", "ご"])
    }

    @Test func aCorpusComesBackFromItsFile() throws {
        let scratch = try Scratch()
        try corpus.write(toFile: scratch["corpus.jsonl"])
        let again = try Corpus(contentsOfFile: scratch["corpus.jsonl"])
        #expect(again.map { $0.events.map(\.field) } == corpus.map { $0.events.map(\.field) })
    }

    @Test func badTracesAreRefused() throws {
        func trace(at times: [Double]) throws -> Trace {
            try Trace(id: "a", of: times.map { Trace.Event(time: $0, field: FieldState()) })
        }
        #expect(errorText { try trace(at: [5, 1]) } == "trace 'a': event 2: time runs backwards, from 5 to 1")
        #expect(errorText { try trace(at: [.nan]) }?.contains("not a number") == true)
        #expect(errorText { try Corpus([trace(at: [0]), trace(at: [0])]) } == "the id 'a' is used twice")
    }

    @Test func typedPoliciesAreTheWrittenOnes() {
        let policies: [Policy] = [
            .commitOnly, .live(options: [.minimumLength(2), .skipPending]), .delayedRead(.microseconds(500)),
            .debounce(.milliseconds(200), maxWait: .seconds(1), options: [.distinct, .cancelsOvertaken]),
            .throttle(.seconds(-1), leading: true), .imeAware(page: 50, narrows: false), .imeLive,
        ]
        #expect(
            policies.map(\.description) == [
                "commit-only", "live,min-length=2,skip-pending", "delayed-read:0.5",
                "debounce:200,max-wait=1000,distinct,responses=cancel", "throttle:0,leading",
                "ime-aware,page=50,narrow=false", "ime-live",
            ])
    }

    @Test func aCustomPolicySeesAnswersAndMaySkipThem() throws {
        let trace = try Trace(id: "a", states: ["り", "りｘ", "あお", "あおり"].map { FieldState(marked: $0) })
        let simulation = Simulation(corpus: try Corpus([trace]), catalog: catalog, matcher: .contains)
        let history = try #require(simulation.run([.custom(StopsWhenComplete())])[0].history(of: "a"))
        #expect(history.sent.map(\.request.text) == ["り", "りｘ", "あお"])
        #expect(history.screens.map(\.rows.count) == [2, 1])
    }

    @MainActor @Test func anAsyncSearchMayNeedTheMainActor() async throws {
        let service = Service(SearchIndex(catalog))
        let simulation = Simulation(corpus: corpus) { await service.rows(for: $0) }
        let report = try await simulation.bench([.live])
        #expect(try report.runs[0].summary == Simulation(corpus: corpus, catalog: catalog).run([.live])[0].summary)
        #expect(service.asked.count == Set(service.asked).count)
        #expect(errorText { try simulation.run([.live]) }?.contains("simulation.bench") == true)
    }

    @Test func aSweepRecommendsWithinItsGoalAndWritesAPage() async throws {
        let simulation = try Simulation(corpus: corpus, catalog: catalog, matchers: [.contains, .ime])
        let report = try await simulation.sweep([.commitOnly] + Policy.range("debounce:0..600/200"), maxQueries: 5)
        let choice = try #require(report.recommendation)
        #expect(report.runs.count == 10 && choice.summary[.queries].mean ?? 9 <= 5)
        #expect(report.frontier.contains { $0.policy == choice.policy } && report.description.contains(choice.policy))
        let scratch = try Scratch()
        try await report.writeHTML(toFile: scratch["report.html"])
        #expect(try scratch.read("report.html").contains("<svg"))
    }
}
