import IMEMatching
import IMESimKit
import TestSupport
import Testing

private struct MyDebounce: CustomPolicy {
    let name = "my-debounce"

    func edited(_ field: FieldState, at now: Double) -> [PolicyAction] { [.startTimer(milliseconds: 200)] }
    func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [.ask(field.text)] }
}

private struct Restless: CustomPolicy {
    let name = "restless"

    func edited(_ field: FieldState, at now: Double) -> [PolicyAction] { [.startTimer(milliseconds: 1)] }
    func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [.startTimer(milliseconds: 1)] }
}

@Suite struct Library {
    private let catalog: Catalog
    private let corpus: Corpus

    init() throws {
        catalog = try Catalog(contentsOfFile: Repository.corpora("fruits/catalog.csv"))
        corpus = try Corpus(synthesizing: 30, from: catalog)
    }

    @Test func aPolicyOfYourOwnIsMeasuredLikeABuiltInOne() throws {
        let runs = try Simulation(corpus: corpus, catalog: catalog).run(
            [Policy("debounce:200")], custom: [MyDebounce()])
        #expect(runs.map(\.policy) == ["debounce:200", "my-debounce"])
        #expect(runs[0].summary == runs[1].summary)
    }

    @Test func aSearchOfYourOwnIsAskedOnceForEachText() throws {
        let index = SearchIndex(catalog)
        let asked = Locked<[String]>([])
        let own = Simulation(corpus: corpus) { request in
            asked.with { $0.append(request.text) }
            return index.rows(for: request).map(\.name)
        }
        let policies = try ["live", "throttle:100"].map(Policy.init)
        #expect(
            try own.run(policies).map(\.summary)
                == Simulation(corpus: corpus, catalog: catalog).run(policies).map(\.summary))
        #expect(asked.with { $0.count == Set($0).count })
    }

    @Test func aBaselineCatchesASlowerBackend() throws {
        let scratch = try Scratch()
        var simulation = Simulation(corpus: corpus, catalog: catalog)
        try Baseline(simulation.run(custom: [MyDebounce()])).write(toFile: scratch["baseline.json"])
        let gate = try Gate(baseline: Baseline(contentsOfFile: scratch["baseline.json"]))
        #expect(try gate.failures(in: simulation.run(custom: [MyDebounce()])).isEmpty)
        simulation.latency = .fixed(400)
        #expect(try gate.failures(in: simulation.run(custom: [MyDebounce()])).map(\.figure).contains("target_ms.p95"))
    }

    @Test func aTimerThatNeverStopsIsAnErrorNotAHang() {
        #expect(
            errorText { try Simulation(corpus: corpus, catalog: catalog).run(custom: [Restless()]) }?.contains(
                "never lets its timer stop") == true)
    }

    @Test func typingRingoFindsWhatContainsFinds() throws {
        let index = SearchIndex(catalog, matcher: .contains)
        #expect(
            try FieldState.typing("ringo").map { index.rows(for: SearchRequest(text: $0.text)).count } == [
                0, 2, 0, 0, 2,
            ])
    }
}
