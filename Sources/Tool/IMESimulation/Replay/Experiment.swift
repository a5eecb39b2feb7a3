import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// A simulation made ready to run. Each trace is typed once and each text searched once, however many trials follow.
package final class Experiment {
    /// A change to the typists or the network, to see whether a result survives it.
    package struct Conditions {
        /// Positions in the corpus; nil for all.
        package var traces: [Int]?
        var typingSlowdown = 1.0
        var networkSlowdown = 1.0

        package init(traces: [Int]? = nil) { self.traces = traces }
    }

    package private(set) var simulation: Simulation
    /// Every policy with the first backend, then every policy with the next.
    package let trials: [Trial]
    private let corpus: PreparedCorpus
    /// For each backend.
    private var books: [AnswerBook]
    /// For the whole corpus as it stands, which the verdict comes back to several times.
    private var usualStages: [Int: Stage] = [:]
    private let rowsCounted: Int
    private static let largestGroup = 13
    /// Each rehearsal gets a policy at least one answer further in every search.
    private static let mostRehearsals = 1000

    /// `spares` are policies that may be run later, beside the trials.
    package init(
        _ simulation: Simulation, policies: [Policy], spares: [Policy] = [], onTraceTyped: @Sendable () -> Void = {}
    ) throws {
        guard simulation.visibleRows > 0 else { throw InputError("at least one row must be visible") }
        try Limit.runs.check(policies.count * simulation.backends.count)
        self.simulation = simulation
        trials = simulation.backends.indices.flatMap { backend in policies.map { Trial(policy: $0, backend: backend) } }
        corpus = try PreparedCorpus(simulation, onTraceTyped: onTraceTyped)
        rowsCounted = (policies + spares).compactMap(\.plan.page).reduce(simulation.visibleRows, max)
        books = Array(repeating: AnswerBook(requests: corpus.requests), count: simulation.backends.count)
    }

    /// Every distinct request that the field holds in some trace.
    package var requests: [SearchRequest] { corpus.requests }

    /// Adds a catalog to compare with, unless it is a backend already. Beside a service, it gets the service's median
    /// latency, so that only the matching differs.
    func position(ofReference index: SearchIndex) -> Int {
        if let known = simulation.backends.firstIndex(where: { $0.name == index.name }) { return known }
        if let measured = Statistics(answers(from: 0).compactMap(\.answer.measuredLatency)).p50 {
            simulation.unmeasuredLatency = .fixed(measured)
        }
        simulation.backends.append(index)
        books.append(AnswerBook(requests: corpus.requests))
        return books.count - 1
    }

    /// What a backend has been asked so far, and what it said.
    package func answers(from backend: Int) -> [(request: SearchRequest, answer: Answer)] { books[backend].all }

    /// Up to `count` positions, spread evenly over the corpus.
    package func sample(of count: Int) -> [Int] {
        let total = corpus.searches.count
        return (0..<min(count, total)).map { $0 * total / min(count, total) }
    }

    /// Nil for a run that was observed and not replayed.
    package func trial(behind run: Run) -> Trial? {
        guard let policy = run.replayedPolicy,
            let backend = simulation.backends.firstIndex(where: { $0.name == run.matcher })
        else { return nil }
        return Trial(policy: policy, backend: backend)
    }

    /// The same runs in more detail, over some traces or all. An observed run has every detail already.
    package func revisit(_ runs: [Run], keeping detail: Run.Detail, traces: [Int]? = nil) throws -> [Run] {
        var replayed = try run(runs.compactMap(trial), keeping: detail, under: Conditions(traces: traces))[...]
        return runs.map { run in
            if trial(behind: run) != nil, let again = replayed.popFirst() { return again }
            return Run(
                policy: run.policy, matcher: run.matcher,
                observations: traces?.map { run.observations[$0] } ?? run.observations, attention: simulation.attention)
        }
    }

    package func run(
        _ trials: [Trial], keeping detail: Run.Detail, under conditions: Conditions = Conditions(),
        progress: @Sendable () -> Void = {}
    ) throws -> [Run] {
        guard !trials.isEmpty else { return [] }
        let corpus = conditions.traces.map { self.corpus.selecting($0, slowdown: conditions.typingSlowdown) } ?? corpus
        let moments = detail == .playback ? try moments(in: corpus) : []
        // As many at once as fit in about 100 MB a thread, and few enough to share the work among the threads.
        let groupSize = max(1, min(Self.largestGroup, (trials.count + 7) / 8, 6_000_000 / max(1, corpus.editCount)))
        var runs: [(position: Int, run: Run)] = []
        for backend in Set(trials.map(\.backend)).sorted() {
            let positions = trials.indices.filter { trials[$0].backend == backend }
            let policies = positions.map { trials[$0].policy }
            let stage = try stage(for: backend, policies: policies, corpus: corpus, conditions)
            let groups = try policies.batches(of: groupSize).parallelMap { group in
                defer { for _ in group { progress() } }
                return try stage.run(Array(group), keeping: detail, moments: moments)
            }
            runs += zip(positions, groups.joined()).map { ($0, $1) }
        }
        return runs.sorted { $0.position < $1.position }.map(\.run)
    }

    private func moments(in corpus: PreparedCorpus) throws -> [[Moment]] {
        let player = simulation.makePlayer()
        return try corpus.searches.map { try player.moments(of: simulation.corpus.traces[$0.position]) }
    }

    /// Gets the answers that the policies need. A catalog is simply asked for all that the field holds. Anything else
    /// is asked for only if a policy sends it, which a rehearsal finds out.
    private func stage(for backend: Int, policies: [Policy], corpus: PreparedCorpus, _ conditions: Conditions) throws
        -> Stage
    {
        let source = simulation.backends[backend]
        let isUsual = conditions.traces == nil && conditions.networkSlowdown == 1
        let rehearsed = policies.filter { source.index == nil || $0.plan.inventsTexts }
        if isUsual, rehearsed.isEmpty, let ready = usualStages[backend] { return ready }
        var lacking = source.index == nil ? [] : books[backend].unasked
        for _ in 0..<Self.mostRehearsals {
            try books[backend].ask(source, for: lacking, named: simulation.visibleRows, counted: rowsCounted)
            let stage = Stage(
                simulation, backend: source, corpus: corpus, book: books[backend],
                networkSlowdown: conditions.networkSlowdown)
            lacking = rehearsed.isEmpty ? [] : try stage.requestsLacking(for: rehearsed)
            guard lacking.isEmpty else { continue }
            if isUsual { usualStages[backend] = stage }
            return stage
        }
        throw InputError("a policy asks for other texts each time that it runs, so it cannot be replayed")
    }
}
