import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import TestSupport
import Testing

private let catalog = Lazy {
    (try? Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))) ?? Catalog(rows: [])
}

/// The built-in searches against a service that compares names alone.
private func namesAlone(_ rename: @escaping @Sendable (String) -> String = { $0 }) throws -> Simulation {
    let index = SearchIndex(catalog.value, matcher: .contains)
    return Simulation(corpus: try defaultSimulation().corpus, catalog: catalog.value) {
        index.rows(for: $0).map { rename($0.name) }
    }
}

private func advice(
    _ simulation: Simulation, _ policies: [String], today: String, sweeps: Bool = false, hasCatalog: Bool = true
) throws -> Advice {
    let today = try Policy(today)
    let experiment = try Experiment(simulation, policies: policies.map(Policy.init), spares: [today])
    let runs = try experiment.run(experiment.trials, keeping: .summary)
    return try Advice(
        experiment, runs: runs, sweep: sweeps ? Sweep(experiment, runs: runs, goal: Goal()) : nil,
        today: .policy(today),
        ime: hasCatalog ? SearchIndex(catalog.value) : nil)
}

@Test func eachGainIsMeasuredFromTodayOnItsOwn() throws {
    func median(_ policy: String, _ matcher: Matcher) throws -> Double {
        try #require(defaultSimulation(matcher: matcher).run([Policy(policy)])[0].medianTime)
    }
    let gains = try #require(advice(namesAlone(), ["live", "commit-only"], today: "debounce:300").gains)
    let today = try median("debounce:300", .contains)
    #expect(try gains.gain(of: gains.policyAlone(for: Goal())) == today - median("live", .contains))
    #expect(try gains.gain(of: gains.matcherAlone) == today - median("debounce:300", .ime))
    #expect(try gains.gain(of: gains.both(for: Goal())) == today - median("live", .ime))
}

@Test func whatIsNoBetterThanTodayIsNotRecommended() throws {
    let same = try advice(namesAlone(), ["debounce:299"], today: "debounce:300", sweeps: true, hasCatalog: false)
    #expect(same.choice == nil && same.plan == nil)
    let withRows = try advice(namesAlone(), ["debounce:299"], today: "debounce:300", sweeps: true)
    #expect(withRows.choice == nil && withRows.plan?.matcher == "ime")
}

@Test func aBackendsBlindSpotsComeWithExamples() throws {
    let spots = try advice(namesAlone(), ["commit-only"], today: "commit-only").blindSpots
    #expect(spots.map(\.kind) == BlindSpot.Kind.allCases)
    for spot in spots {
        let found = SearchIndex(catalog.value).rows(for: SearchRequest(text: spot.example.text)).map(\.name)
        #expect(found.contains(spot.example.target) && !spot.example.target.contains(spot.example.text))
    }
    let index = SearchIndex(catalog.value)
    let able = Simulation(corpus: try defaultSimulation().corpus, catalog: catalog.value) {
        index.rows(for: $0).map(\.name)
    }
    #expect(try advice(able, ["live"], today: "live").blindSpots.isEmpty)
}

@Test func aRowNamedOtherwiseExplainsAMissedTarget() throws {
    let miss = try #require(advice(namesAlone { $0 + "(東京)" }, ["live"], today: "live", hasCatalog: false).misses.first)
    #expect(miss.cause == .namedOtherwise && miss.example.evidence == miss.example.target + "(東京)")
}

@Test func aFewStaleTracesCanBeAllowed() throws {
    let runs = try defaultSimulation().run([Policy("live,min-length=4"), Policy("live")])
    var goal = Goal()
    #expect(goal.flaws(of: runs)[0] == .endsStale(traces: runs[0].summary.endsStale))
    goal.allowedStale = try Allowance("90%")
    goal.allowedLost = try Allowance("90%")
    #expect(goal.flaws(of: runs)[0] == nil)
}

@Test func aWatchingTypistIsChargedForFewerQueries() throws {
    let runs = try defaultSimulation().run([Policy("live"), Policy("debounce:300")])
    var goal = Goal(maxQueries: 5)
    #expect(goal.ranking(runs).first?.policy == "debounce:300")
    goal.typist = .watching
    #expect(goal.ranking(runs).first?.policy == "live")
}

@Test func aCostPerRowChargesForLargePages() throws {
    var simulation = try defaultSimulation()
    simulation.latency = Latency.fixed(80).adding(perRow: 10)
    let runs = try simulation.run([Policy("ime-aware,eager,page=10"), Policy("ime-aware,eager,page=10000")])
    #expect(try #require(runs[1].summary[.firstResult].mean) > #require(runs[0].summary[.firstResult].mean))
}

@Test func anAssumedTodayIsNotOfferedAsItsOwnImprovement() throws {
    let index = SearchIndex(catalog.value)
    let simulation = Simulation(corpus: try defaultSimulation().corpus, catalog: catalog.value) {
        index.rows(for: $0).map(\.name)
    }
    let experiment = try Experiment(simulation, policies: [Policy("live")])
    let advice = try Advice(experiment, runs: experiment.run(experiment.trials, keeping: .summary), ime: index)
    #expect(advice.gains?.today.policy == "live" && advice.plan == nil)
}
