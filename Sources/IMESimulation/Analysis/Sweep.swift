import IMECore
import IMEPolicy

/// What a sweep's runs add up to: the frontier, a choice, and how far to trust it.
package struct Sweep: Sendable {
    package struct Robustness: Sendable {
        package enum Verdict: Sendable {
            /// The choice still meets the goal, and is within a tenth of the best.
            case holds
            case prefers(Run)
            case nothingMeetsGoal
            /// Saved answers lack texts that would be sent.
            case unchecked
        }

        package let condition: String
        package let verdict: Verdict
    }

    package let goal: Goal
    package let frontier: [Bool]
    package let faults: [String?]
    /// Nil if no sound run meets the goal.
    package let choice: Run?
    /// The best run that is only a timer, when the choice needs more of an app than that.
    package private(set) var timerAlternative: Run?
    package private(set) var againstRunnerUp: Comparison?
    /// Against `live` and `commit-only`, where they were run.
    package private(set) var againstReferences: [Comparison] = []
    package private(set) var robustness: [Robustness] = []

    package static let robustnessSample = 1000

    package init(_ experiment: Experiment, runs: [Run], goal: Goal) throws {
        self.goal = goal
        frontier = Self.frontier(of: runs)
        faults = Goal.faults(of: runs)
        let ranking = goal.ranking(runs)
        choice = ranking.first.map { runs[$0] }
        guard let best = ranking.first else { return }
        if runs[best].trial.policy?.rules.kind == .imeAware {
            let timers = runs.indices.filter { runs[$0].trial.timerRules != nil && faults[$0] == nil }.map { runs[$0] }
            timerAlternative = goal.ranking(timers).first.map { timers[$0] }
        }
        let references = runs.indices.filter { index in
            ["live", "commit-only"].contains(runs[index].policy) && runs[index].matcher == runs[best].matcher
                && !ranking.prefix(2).contains(index)
        }
        let detailed = try experiment.run(
            (ranking.prefix(2) + references.prefix(2)).map { runs[$0].trial }, keeping: .metrics)
        let comparisons = detailed.dropFirst().map {
            Comparison(detailed[0], against: $0, seed: experiment.simulation.seed)
        }
        againstRunnerUp = ranking.count > 1 ? comparisons.first : nil
        againstReferences = comparisons.suffix(min(2, references.count))
        robustness = try checkRobustness(of: best, among: runs, in: experiment)
    }

    /// False unless the choice is clearly faster or clearly cheaper than the runner-up.
    package var hasClearWinner: Bool {
        guard let comparison = againstRunnerUp else { return choice != nil }
        let (queries, other) = (comparison.queries, comparison.other)
        let isFaster = comparison.time.map { $0.value < 0 && $0.isClear(beside: other.medianTime ?? 0) } ?? false
        return isFaster || (queries.value < 0 && queries.isClear(beside: other.meanQueries))
    }

    /// A run is on it unless another is at least as good on targets missed, median time and mean queries, and better
    /// on one.
    package static func frontier(of runs: [Run]) -> [Bool] {
        let costs = runs.map { (Double($0.summary[.target].missing), $0.medianTime ?? .infinity, $0.meanQueries) }
        return costs.map { own in !costs.contains { $0 != own && $0.0 <= own.0 && $0.1 <= own.1 && $0.2 <= own.2 } }
    }

    private func checkRobustness(of best: Int, among runs: [Run], in experiment: Experiment) throws -> [Robustness] {
        // The slowest and fastest quarters of typists have median gaps of 256 and 117 ms, against 171 ms for all.
        let changes = [
            ("slower typists (gaps × 1.5)", 1.5, 1.0), ("faster typists (gaps × 0.7)", 0.7, 1),
            ("a slower network (latency × 3)", 1, 3),
        ]
        return try changes.map { name, typing, network in
            var conditions = Experiment.Conditions(traces: experiment.sample(of: Self.robustnessSample))
            (conditions.typingSlowdown, conditions.networkSlowdown) = (typing, network)
            let changed: [Run]
            do {
                changed = try experiment.run(runs.map(\.trial), keeping: .summary, under: conditions)
            } catch is InputError {
                return Robustness(condition: name, verdict: .unchecked)
            }
            let ranking = goal.ranking(changed)
            guard let winner = ranking.first else { return Robustness(condition: name, verdict: .nothingMeetsGoal) }
            let isNear = goal.costs(of: changed[best]).0 <= goal.costs(of: changed[winner]).0 * (1 + Goal.slack)
            return Robustness(
                condition: name, verdict: ranking.contains(best) && isNear ? .holds : .prefers(changed[winner]))
        }
    }
}
