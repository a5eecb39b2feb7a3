import IMECore
import IMEMeasurement
import IMEPolicy
import IMESearch
import IMETrace

/// How far a replay through `SearchDriver` on the wall clock was from the virtual one.
package struct RealTimeReplay: Sendable {
    package let virtual: Run
    /// Traces in which the driver sent the same texts in the same order.
    package let sameQueries: Int
    /// Over those traces, how far each query's time was from its virtual one.
    package let queryDistance: Statistics
    package let timeToTarget: Statistics

    private static let mostTraces = 40
    private static let longestTrace = 60_000.0

    private struct Observed: Sendable {
        var sent: [(time: Double, request: SearchRequest)] = []
        var targetTime = Double.nan
    }

    /// Replays a sample of traces side by side, so it takes about as long as the longest of them.
    @MainActor
    package static func run(_ experiment: Experiment) async throws -> [RealTimeReplay] {
        let simulation = experiment.simulation
        let sample = experiment.sample(of: mostTraces).filter { simulation.corpus.traces[$0].duration <= longestTrace }
        guard !sample.isEmpty else { throw InputError("--real-time needs traces that last under a minute") }
        let runs = try experiment.run(
            experiment.trials, keeping: .history, under: Experiment.Conditions(traces: sample))
        let player = simulation.makePlayer()
        let traces = try sample.map { simulation.corpus.traces[$0] }.map { ($0, try player.moments(of: $0)) }
        var tasks: [[Task<Observed, Never>]] = []
        for run in runs {
            guard let policy = run.trial.policy else { continue }
            let answers = Dictionary(uniqueKeysWithValues: experiment.answers(from: run.trial.backend).map { ($0, $1) })
            let index = simulation.backends[run.trial.backend].index
            tasks.append(
                traces.enumerated().map { order, trace in
                    // Started together, the first keys of all the traces would queue behind each other.
                    let delay = Double(100 + order * 25 + tasks.count * 3)
                    return Task { await observe(trace.0, trace.1, after: delay, policy, simulation, index, answers) }
                })
        }
        var replays: [RealTimeReplay] = []
        for (run, tasks) in zip(runs, tasks) {
            var observed: [Observed] = []
            for task in tasks { observed.append(await task.value) }
            let agreeing = zip(run.histories.map(\.sent), observed.map(\.sent)).filter {
                $0.map(\.request) == $1.map(\.request)
            }
            let distances = agreeing.flatMap { zip($0, $1).map { abs($0.time - $1.time) } }
            replays.append(
                RealTimeReplay(
                    virtual: run, sameQueries: agreeing.count, queryDistance: Statistics(distances),
                    timeToTarget: Statistics(observed.map(\.targetTime))))
        }
        return replays
    }

    @MainActor
    private static func observe(
        _ trace: Trace, _ moments: [Moment], after delay: Double, _ policy: Policy, _ simulation: Simulation,
        _ index: SearchIndex?, _ answers: [SearchRequest: Answer]
    ) async -> Observed {
        guard let origin = moments.first?.time else { return Observed() }
        let start = ContinuousClock.now + .milliseconds(delay)
        let firstEdit = moments.first { !$0.isBlank }?.time ?? origin
        var observed = Observed()
        func now() -> Double { origin + start.duration(to: .now).inMilliseconds }
        let driver = SearchDriver<Catalog.Row>(policy: policy, narrowing: index?.narrowing) { request in
            observed.sent.append((now(), request))
            let answer = answers[request]
            try await Task.sleep(
                for: .milliseconds(simulation.latency(of: request.text, in: trace.id, answer: answer)), tolerance: .zero
            )
            if let index { return index.rows(for: request, limit: max(policy.rules.pageSize, simulation.visibleRows)) }
            guard let answer, answer.failure == nil else { throw ServiceError("no answer") }
            return answer.names.enumerated().map { Catalog.Row(position: $0, name: $1, reading: "") }
        } show: { _, rows in
            if observed.targetTime.isNaN,
                rows.prefix(simulation.visibleRows).contains(where: { $0.name == trace.target })
            {
                observed.targetTime = now() - firstEdit
            }
        }
        for moment in moments {
            try? await Task.sleep(until: start + .milliseconds(moment.time - origin), tolerance: .zero)
            driver.edited(
                moment.searchedField, tokens: moment.searchedTokens, scope: moment.scope,
                reachesShouldChange: moment.reachesShouldChange)
        }
        await driver.settle()
        return observed
    }
}
