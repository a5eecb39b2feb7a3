import IMEMatching
import IMESimKit
import IMETesting
import TestSupport
import Testing

/// Asks again at once when an answer is empty and a letter is pending, and keeps the old rows meanwhile.
private struct RetriesWithoutLastLetter: CustomPolicy {
    let name = "retries"

    func edited(_ field: FieldState, at now: Double) -> [PolicyAction] { [.startTimer(.milliseconds(100))] }
    func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [.ask(field.text)] }

    func answered(_ answer: PolicyAnswer, _ field: FieldState, at now: Double) -> [PolicyAction] {
        guard answer.rowCount == 0, answer.request.text.count > 1 else { return [] }
        return [.skipAnswer, .ask(String(answer.request.text.dropLast()))]
    }
}

@MainActor @Suite struct VirtualTime {
    /// The sample, with every time a multiple of 50 ms, so that keys, timers and answers often fall together.
    private static func tiedCorpus(from origin: Double = 0) throws -> Corpus {
        try Corpus(
            Harness.sampleCorpus.map { trace in
                let events = trace.events.map {
                    Trace.Event(time: origin + ($0.time / 200).rounded() * 50, field: $0.field ?? FieldState())
                }
                return try Trace(id: trace.id, target: trace.target, of: events)
            })
    }

    private func harness(_ corpus: Corpus, _ latency: Latency, _ matching: Harness.Matching = .ime) -> Harness {
        var harness = Harness(corpus: corpus, rows: Harness.sampleRows, matching: matching)
        harness.latency = latency
        harness.quietPeriod = .zero
        return harness
    }

    private func replay(_ policy: Policy, like harness: Harness, matcher: Matcher = .ime) throws -> Run {
        var simulation = Simulation(
            corpus: harness.corpus, catalog: Catalog(rows: Harness.sampleRows), matcher: matcher)
        simulation.latency = harness.latency
        return try simulation.run([policy])[0]
    }

    private func expectSame(_ run: Run, _ replayed: Run) {
        #expect(run.traces.count == replayed.traces.count)
        for (ours, theirs) in zip(run.traces, replayed.traces) {
            let sent = [run, replayed].map {
                $0.history(of: ours.id)?.sent.map { "\($0.time.plain) \($0.request.text)" }
            }
            #expect(sent[0] != nil && sent[0] == sent[1], "\(ours.id)")
            #expect(ours.endsStale == theirs.endsStale, "\(ours.id)")
            for metric in Metric.allCases {
                #expect(ours[metric]?.tidied == theirs[metric]?.tidied, "\(ours.id) \(metric)")
            }
        }
    }

    @Test(arguments: [0, 100], [Latency.fixed(0), .fixed(100), .fixed(50).adding(perRow: 25)])
    func aDebounceEqualsReplayAtTies(delay: Int, latency: Latency) async throws {
        let harness = harness(try Self.tiedCorpus(), latency)
        let run = try await harness.run { $0.debounced(delay, dropsOvertaken: true).box }
        let policy = Policy.debounce(.milliseconds(delay), options: [.cancelsOvertaken])
        expectSame(run, try replay(policy, like: harness))
    }

    @Test(arguments: [0, 1_700_000_000_000.25])
    func aDelayedReadEqualsReplayThroughActorsAndDetachedTasks(origin: Double) async throws {
        let harness = harness(try Self.tiedCorpus(from: origin), .fixed(100), .contains)
        let run = try await harness.run { app in
            let model = SearchModel(search: roundabout(app.search)) {
                try await app.clock.sleep(for: .milliseconds(100))
            }
            model.cancelsWait = false
            return model.box
        }
        let policy = Policy.delayedRead(.milliseconds(100), options: [.showsEveryAnswer])
        expectSame(run, try replay(policy, like: harness, matcher: .contains))
    }

    @Test(arguments: [
        Policy.live, .commitOnly, .earlyRead, .throttle(.milliseconds(150), leading: true), .imeAware,
        .debounce(.milliseconds(100), maxWait: .milliseconds(200), options: [.cache]),
        .custom(RetriesWithoutLastLetter()),
    ])
    func theDriverEqualsReplayWhenAnswersCross(policy: Policy) async throws {
        let harness = harness(try Self.tiedCorpus(), .varying(median: 80, p95: 600))
        let readings = Dictionary(uniqueKeysWithValues: Harness.sampleRows)
        let run = try await harness.run { app in
            var rows: [String] = []
            let driver = SearchDriver<String>(
                policy: policy, clock: app.clock, narrowing: .ime(name: { $0 }, reading: { readings[$0] ?? "" }),
                search: { try await app.search($0.text) },
                show: { request, found in
                    rows = found
                    app.didShowRows(for: request.text)
                })
            return SearchBox(edited: { driver.edited($0) }, rows: { rows })
        }
        expectSame(run, try replay(policy, like: harness))
    }

    @Test func aModelThatNarrowsInSilenceDoesNotEndStale() async throws {
        let readings = Dictionary(uniqueKeysWithValues: Harness.sampleRows)
        let run = try await Harness().run { app in
            var rows: [String] = []
            let driver = SearchDriver<String>(
                policy: .imeAware, clock: app.clock, narrowing: .ime(name: { $0 }, reading: { readings[$0] ?? "" }),
                search: { try await app.search($0.text) }, show: { rows = $1 })
            return SearchBox(edited: { driver.edited($0) }, rows: { rows })
        }
        #expect(run.summary.endsStale == 0)
    }

    @Test func aThousandRunsAgreeBesideBusyTasks() async throws {
        let noise = (0..<2).map { _ in
            Task.detached {
                while !Task.isCancelled {
                    await Task { @MainActor in await Task.yield() }.value
                    try await Task.sleep(for: .microseconds(200))
                }
            }
        }
        defer { for task in noise { task.cancel() } }
        let harness = harness(try Corpus(Self.tiedCorpus().prefix(1)), .fixed(100))
        let results = try await withThrowingTaskGroup(of: Set<String>.self) { group in
            for _ in 0..<4 {
                group.addTask {
                    var seen = Set<String>()
                    for _ in 0..<250 {
                        let run = try await harness.run { app in
                            SearchModel(search: roundabout(app.search)) {
                                try await app.clock.sleep(for: .milliseconds(50))
                            }.box
                        }
                        seen.insert(run.json)
                    }
                    return seen
                }
            }
            var all = Set<String>()
            for try await seen in group { all.formUnion(seen) }
            return all
        }
        #expect(results.count == 1)
    }

    @Test func anActorCanBeTheModel() async throws {
        actor Model {
            var results: [String] = []
            func update(_ text: String, using search: Search) async throws { results = try await search(text) }
        }
        let harness = harness(try Self.tiedCorpus(), .fixed(100))
        let run = try await harness.run { app in
            let model = Model()
            return SearchBox(
                edited: { try await model.update($0.text, using: app.search) }, rows: { await model.results })
        }
        expectSame(run, try replay(.live(options: [.showsEveryAnswer]), like: harness))
    }

    @Test func aModelMayReadItsEditsFromAStream() async throws {
        let harness = harness(Harness.sampleCorpus, .fixed(80))
        let run = try await harness.run { app in
            let (model, (edits, edit)) = (app.debounced(200), AsyncStream.makeStream(of: String.self))
            Task { for await text in edits { model.query = text } }
            return SearchBox(edited: { edit.yield($0.text) }, rows: { model.results })
        }
        expectSame(run, try replay(.debounce(.milliseconds(200), options: [.showsEveryAnswer]), like: harness))
    }

    @Test func anAsyncBackendMayUseTheWallClockAndIsAskedOnceForEachText() async throws {
        let asked = Locked<[String]>([])
        let index = SearchIndex(Catalog(rows: Harness.sampleRows))
        let harness = Harness { text in
            asked.with { $0.append(text) }
            try await Task.sleep(for: .microseconds(100))
            return index.rows(for: SearchRequest(text: text)).map(\.name)
        }
        let run = try await harness.run { $0.debounced(300).box }
        expectSame(run, try replay(.debounce(.milliseconds(300), options: [.showsEveryAnswer]), like: harness))
        #expect(asked.with { $0.count == Set($0).count })
    }

    @Test func aModelsOwnBackendIsCountedWhereItIsWrapped() async throws {
        let harness = Harness(corpus: Harness.sampleCorpus)
        let index = SearchIndex(Catalog(rows: Harness.sampleRows))
        let run = try await harness.run { app in
            SearchModel { text in
                try await app.request(text) {
                    if !text.isEmpty { try await app.clock.sleep(for: .milliseconds(80)) }
                    return index.rows(for: SearchRequest(text: text)).map(\.name)
                }
            }.box
        }
        expectSame(run, try replay(.live(options: [.showsEveryAnswer]), like: harness))
    }

    @Test func aModelThatFiltersLocallySendsNothingAndIsNeverLate() async throws {
        let index = IMEIndex(Harness.sampleRows, name: { $0.name }, reading: { $0.reading })
        let run = try await Harness(corpus: Harness.sampleCorpus).run { _ in
            var text = ""
            return SearchBox(edited: { text = $0.text }, rows: { text.isEmpty ? [] : index.search(text).map(\.name) })
        }
        #expect(run.summary[.queries].mean == 0 && run.summary[.target].missing == 0 && run.summary.endsStale == 0)
    }

    @Test func aRunStandsBesidePoliciesInAReport() async throws {
        let run = try await Harness().run(named: "my-model") { $0.debounced(600).box }
        let simulation = Simulation(corpus: Harness.sampleCorpus, catalog: Catalog(rows: Harness.sampleRows))
        var report = try await simulation.bench([.live], beside: run)
        #expect(report.runs.map(\.policy) == ["my-model", "live"])
        #expect(try await report.html().contains("my-model"))
        let english = report.description
        report.isJapanese = true
        #expect(report.description != english)
    }

    @Test func aRunGoesIntoABaselineAndAFailureShowsItsTimeline() async throws {
        let scratch = try Scratch()
        try Baseline([try await Harness().run { $0.debounced(100).box }]).write(toFile: scratch["baseline.json"])
        let gate = try Gate(baseline: Baseline(contentsOfFile: scratch["baseline.json"]))
        try gate.check([try await Harness().run { $0.debounced(100).box }])
        let slower = try await Harness().run { $0.debounced(600).box }
        let text = errorText { try gate.check([slower]) } ?? ""
        #expect(text.contains("target_ms.p") && text.contains("queries and rows") && text.contains("★"))
    }
}
