import IMECore
import IMEPolicy
import IMEThreads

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

    package let simulation: Simulation
    /// Every policy with the first backend, then every policy with the next.
    package let trials: [Trial]
    private let corpus: PreparedCorpus
    /// For each backend, the answer to each of the corpus's requests, once it has been asked.
    private var answers: [[Answer?]]
    private let rowsCounted: Int
    private static let largestGroup = 13

    package init(
        _ simulation: Simulation, policies: [Policy], custom: [any CustomPolicy] = [],
        onTraceTyped: @Sendable () -> Void = {}
    ) throws {
        guard simulation.visibleRows > 0 else { throw InputError("at least one row must be visible") }
        let contenders =
            policies.map(Trial.Contender.builtIn) + custom.enumerated().map { .custom(index: $0, name: $1.name) }
        try Limit.runs.check(contenders.count * simulation.backends.count)
        self.simulation = simulation
        trials = simulation.backends.indices.flatMap { backend in
            contenders.map { Trial(contender: $0, backend: backend) }
        }
        corpus = try PreparedCorpus(simulation, custom: custom, onTraceTyped: onTraceTyped)
        rowsCounted = policies.filter { $0.rules.kind == .imeAware }.map(\.rules.pageSize).max() ?? 0
        let unasked: [Answer?] = [Answer(names: [])] + repeatElement(nil, count: corpus.requests.count - 1)
        answers = Array(repeating: unasked, count: simulation.backends.count)
    }

    /// What a backend has been asked so far, and what it said.
    package func answers(from backend: Int) -> [(request: SearchRequest, answer: Answer)] {
        zip(corpus.requests, answers[backend]).dropFirst().compactMap { request, answer in answer.map { (request, $0) }
        }
    }

    /// Up to `count` positions, spread evenly over the corpus.
    package func sample(of count: Int) -> [Int] {
        let total = corpus.spans.count
        return (0..<min(count, total)).map { $0 * total / min(count, total) }
    }

    package func run(
        _ trials: [Trial], keeping detail: Run.Detail, under conditions: Conditions = Conditions(),
        progress: @Sendable () -> Void = {}
    ) throws -> [Run] {
        let corpus = conditions.traces.map { self.corpus.selecting($0, slowdown: conditions.typingSlowdown) } ?? corpus
        // As many at once as fit in about 100 MB a thread, and few enough to share the work among the threads.
        let groupSize = max(1, min(Self.largestGroup, trials.count / 8, 8_000_000 / max(1, corpus.edits.count)))
        var runs: [(position: Int, run: Run)] = []
        for backend in Set(trials.map(\.backend)).sorted() {
            let positions = trials.indices.filter { trials[$0].backend == backend }
            let stage = try stage(for: backend, trials: positions.map { trials[$0] }, corpus: corpus, conditions)
            let groups = positions.batches(of: groupSize).parallelMap { group in
                defer { for _ in group { progress() } }
                return stage.run(group.map { trials[$0] }, keeping: detail)
            }
            runs += zip(positions, groups.joined()).map { ($0, $1) }
        }
        return runs.sorted { $0.position < $1.position }.map(\.run)
    }

    /// Gets the answers that the trials need. A catalog is simply asked everything. An outside service is asked only
    /// what a policy sends, which a rehearsal finds out.
    private func stage(for backend: Int, trials: [Trial], corpus: PreparedCorpus, _ conditions: Conditions) throws
        -> Stage
    {
        let source = simulation.backends[backend]
        func makeStage() -> Stage {
            Stage(
                simulation, backend: source, corpus: corpus, answers: answers[backend],
                networkSlowdown: conditions.networkSlowdown)
        }
        while true {
            let rehearsal = source.index == nil ? makeStage() : nil
            let wanted = rehearsal?.requestsSent(by: trials) ?? Array(answers[backend].indices)
            let missing = wanted.filter { answers[backend][$0] == nil }
            if missing.isEmpty { return rehearsal ?? makeStage() }
            let requests = corpus.requests
            let found = try source.answers(
                to: missing.map { requests[$0] }, named: simulation.visibleRows, counted: rowsCounted)
            for (index, answer) in zip(missing, found) { answers[backend][index] = answer }
        }
    }
}
