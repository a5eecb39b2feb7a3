import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy

/// A replay through `SearchDriver` on the wall clock, beside the virtual one.
package struct RealTimeReplay: Sendable {
    package let virtual: Run
    package let real: Run

    private static let mostTraces = 40
    private static let longestTrace = 60_000.0

    /// The traces in which the driver sent the same texts in the same order.
    private var agreeing: [(Observation, Observation)] {
        zip(virtual.observations, real.observations).filter { $0.sent.map(\.request) == $1.sent.map(\.request) }
    }

    package var sameQueries: Int { agreeing.count }

    /// Over those traces, how far each query's time was from its virtual one.
    package var queryDistance: Statistics {
        Statistics(agreeing.flatMap { zip($0.requests, $1.requests).map { abs($0.time - $1.time) } })
    }

    /// Replays a sample of traces side by side, so it takes about as long as the longest of them.
    @MainActor
    package static func run(_ experiment: Experiment) async throws -> [RealTimeReplay] {
        let simulation = experiment.simulation
        let sample = experiment.sample(of: mostTraces).filter { simulation.corpus.traces[$0].duration <= longestTrace }
        guard !sample.isEmpty else {
            throw InputError("the wall clock needs traces that last under a minute", settings: ["realTime"])
        }
        let runs = try experiment.run(
            experiment.trials, keeping: .playback, under: Experiment.Conditions(traces: sample))
        let tasks = zip(experiment.trials, runs).enumerated().map { position, pair in
            let answers = Dictionary(experiment.answers(from: pair.0.backend).map { ($0, $1) }) { first, _ in first }
            let search = DrivenSearch(simulation: simulation, trial: pair.0, answers: answers)
            return zip(sample, pair.1.observations).enumerated().map { order, trace in
                // Started together, the first keys of all the traces would queue behind each other.
                let delay = Double(100 + order * 25 + position * 3)
                let moments = trace.1.details?.moments ?? []
                return Task { await search.observe(simulation.corpus.traces[trace.0], moments, after: delay) }
            }
        }
        var replays: [RealTimeReplay] = []
        for (run, tasks) in zip(runs, tasks) {
            var seen: [Observation] = []
            for task in tasks { seen.append(await task.value) }
            let real = Run(
                policy: run.policy, matcher: run.matcher, observations: seen, attention: simulation.attention)
            replays.append(RealTimeReplay(virtual: run, real: real))
        }
        return replays
    }
}

/// Types into `SearchDriver`, with the simulation's answers and latencies behind it.
private struct DrivenSearch: Sendable {
    let simulation: Simulation
    let trial: Trial
    let answers: [SearchRequest: Answer]

    @MainActor
    func observe(_ trace: Trace, _ moments: [Moment], after delay: Double) async -> Observation {
        var log = BoxLog()
        log.declaresScreens = true
        let origin = moments.first?.time ?? 0
        let start = ContinuousClock.now + .milliseconds(delay)
        func now() -> Double { origin + start.duration(to: .now).inMilliseconds }
        let backend = simulation.backends[trial.backend]
        let index = backend.index
        let matchesRows = answers.values.contains { $0.readings != nil }
        let narrowing =
            backend.isKeyed ? Narrowing<Catalog.Row>.ime(name: { $0.name }, reading: { $0.reading }) : index?.narrowing
        let limit = trial.policy.plan.page ?? simulation.visibleRows
        let driver = SearchDriver<Catalog.Row>(policy: trial.policy, narrowing: narrowing) { request in
            let number = log.asked(request, at: now())
            let answer = answers[request]
            let rows =
                index?.rows(for: request, limit: limit)
                ?? (answer?.names.prefix(limit) ?? []).enumerated().map {
                    Catalog.Row(position: $0, name: $1, reading: answer?.readings?[$0] ?? "")
                }
            let failed = index == nil && (answer == nil || answer?.failure != nil)
            if failed { log.messages[number].failure = "no answer" } else { log.messages[number].rowCount = rows.count }
            let latency =
                simulation.latency(of: request.text, in: trace.id, answer: answer)
                + (simulation.latency?.perRow ?? 0) * Double(rows.count)
            try await Task.sleep(for: .milliseconds(latency), tolerance: .zero)
            if failed { throw ServiceError("no answer") }
            return rows
        } show: { request, rows in
            let pairs = rows.map { (name: $0.name, reading: $0.reading) }
            log.showed(
                (matchesRows ? Answer.matching(pairs, request.text) : pairs).map(\.name), answering: request, at: now())
        }
        for moment in moments {
            try? await Task.sleep(until: start + .milliseconds(moment.time - origin), tolerance: .zero)
            log.typed(moment)
            driver.edited(
                moment.searchedField, tokens: moment.searchedTokens, scope: moment.scope,
                reachesShouldChange: moment.reachesShouldChange)
        }
        await driver.settle()
        return Observation.reading([log], of: [Typing(trace)], visibleRows: simulation.visibleRows)[0]
    }
}
