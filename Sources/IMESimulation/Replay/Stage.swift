import IMECore
import IMEMeasurement
import IMEPolicy
import IMEThreads

/// A corpus with one backend's answers and latencies: all that a policy is replayed against.
struct Stage: Sendable {
    private let simulation: Simulation
    private let backend: any Backend
    private let corpus: PreparedCorpus
    private let answers: [Answer?]
    /// Beside `corpus.requestIndices`.
    private let outcomes: [Outcome]

    init(
        _ simulation: Simulation, backend: any Backend, corpus: PreparedCorpus, answers: [Answer?],
        networkSlowdown: Double
    ) {
        self.simulation = simulation
        self.backend = backend
        self.corpus = corpus
        self.answers = answers
        let requests = corpus.requests
        let byTrace = corpus.spans.parallelMap { span in
            let trace = simulation.corpus.traces[span.trace]
            let target = trace.target.map(ExactText.init)
            return corpus.requestIndices[span.queries].map { index in
                let answer = answers[Int(index)]
                return Outcome(
                    latency: simulation.latency(of: requests[Int(index)].text, in: trace.id, answer: answer)
                        * networkSlowdown,
                    rowCount: Int32(clamping: answer?.count ?? 0),
                    showsTarget: answer?.names.prefix(simulation.visibleRows).contains { ExactText($0) == target }
                        ?? false,
                    failed: answer?.failure != nil)
            }
        }
        var outcomes = Array(repeating: Outcome(), count: corpus.requestIndices.count)
        for (span, own) in zip(corpus.spans, byTrace) { outcomes.replaceSubrange(span.queries, with: own) }
        self.outcomes = outcomes
    }

    /// The trials take turns on each trace. Neighbours in a sweep mostly decide alike, so the processor learns a
    /// trace's branches from one and guesses them rightly for the rest.
    func run(_ trials: [Trial], keeping detail: Run.Detail) -> [Run] {
        var replayers = trials.map(makeReplayer)
        var histories = trials.map { _ in [Run.History]() }
        let timers = trials.map(\.timerRules)
        for span in corpus.spans {
            for index in trials.indices {
                guard detail == .history else {
                    if let rules = timers[index] {
                        replayers[index].replay(span, with: TimerSession(rules))
                    } else {
                        replay(span, trials[index], on: &replayers[index])
                    }
                    continue
                }
                let firstResponse = replayers[index].meter.responses.count
                replayers[index].log = Replayer.Log()
                replay(span, trials[index], on: &replayers[index])
                histories[index].append(history(span, replayers[index], firstResponse: firstResponse))
            }
        }
        let traces = simulation.corpus.traces
        return trials.indices.map { index in
            let meter = replayers[index].meter
            let kept = zip(corpus.spans, detail == .summary ? [] : meter.traces)
            return Run(
                policy: trials[index].name, matcher: backend.name,
                summary: Summary(meter.traces, responses: meter.responses),
                trial: trials[index], traces: kept.map { (traces[$0.trace].id, traces[$0.trace].target != nil, $1) },
                histories: histories[index])
        }
    }

    /// Places in the corpus's requests, in rising order.
    func requestsSent(by trials: [Trial]) -> [Int] {
        var sent = Set<Int>()
        for trial in trials {
            var replayer = makeReplayer(for: trial)
            for span in corpus.spans {
                replayer.log = Replayer.Log()
                replay(span, trial, on: &replayer)
                sent.formUnion(replayer.log?.sent.map { index(of: $0.query, in: span) } ?? [])
            }
        }
        return sent.sorted()
    }

    private func makeReplayer(for trial: Trial) -> Replayer {
        Replayer(corpus: corpus, outcomes: outcomes, pageSize: trial.policy?.rules.pageSize ?? 0)
    }

    private func replay(_ span: PreparedCorpus.Span, _ trial: Trial, on replayer: inout Replayer) {
        switch trial.contender {
        case .custom(let index, _):
            replayer.replay(span, with: PlannedSession(asks: corpus.plans[span.trace][index][...]))
        case .builtIn(let policy) where policy.rules.kind == .imeAware:
            let covers = backend.index.map { index in
                { (wide: Query, narrow: Query) in index.covers(request(wide, in: span), request(narrow, in: span)) }
            }
            replayer.replay(span, with: IMEAwareSession(policy.rules, covers: covers))
        case .builtIn(let policy):
            replayer.replay(span, with: TimerSession(policy.rules))
        }
    }

    private func index(of query: Query, in span: PreparedCorpus.Span) -> Int {
        Int(corpus.requestIndices[span.queries.lowerBound + Int(query.id)])
    }

    private func request(_ query: Query, in span: PreparedCorpus.Span) -> SearchRequest {
        corpus.requests[index(of: query, in: span)]
    }

    private func history(_ span: PreparedCorpus.Span, _ replayer: Replayer, firstResponse: Int) -> Run.History {
        let (log, responses) = (replayer.log ?? Replayer.Log(), replayer.meter.responses[firstResponse...])
        let screens = log.shown.map { time, query in
            Run.Screen(
                time: time, request: request(query, in: span),
                names: Array(answers[index(of: query, in: span)]?.names.prefix(simulation.visibleRows) ?? []),
                showsTarget: outcomes[span.queries.lowerBound + Int(query.id)].showsTarget)
        }
        return Run.History(
            sent: log.sent.map { ($0.time, request($0.query, in: span)) }, screens: screens, responses: Array(responses)
        )
    }
}

extension Simulation {
    func latency(of text: String, in trace: String, answer: Answer?) -> Double {
        if !latencyTable.isEmpty, let listed = latencyTable[ExactText(text)] { return listed }
        if latency == nil, let measured = answer?.measuredLatency { return measured }
        return (latency ?? .standard).draw(seed: seed, trace: trace, text: text)
    }
}
