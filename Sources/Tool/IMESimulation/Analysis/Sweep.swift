import IMEMeasurement
import IMEPolicy

/// What a sweep's runs add up to: the frontier, a choice, and how far to trust it.
package struct Sweep: Sendable {
    /// What becomes of the choice when an assumption changes.
    package enum RetestResult: Sendable {
        /// It still meets the goal, and is within a tenth of the best.
        case holds
        case prefers(Run)
        case nothingMeetsGoal
        /// Saved answers lack texts that would be sent.
        case unchecked
    }

    /// The slowest and fastest quarters of typists have median gaps of 256 and 117 ms, against 171 ms for all.
    package enum Condition: CaseIterable, Sendable {
        case slowerTypists, fasterTypists, slowerNetwork

        fileprivate var slowdowns: (typing: Double, network: Double) {
            switch self {
            case .slowerTypists: (1.5, 1)
            case .fasterTypists: (0.7, 1)
            case .slowerNetwork: (1, 3)
            }
        }
    }

    package let goal: Goal
    package let frontier: [Bool]
    package let flaws: [Goal.Flaw?]
    /// Nil if no sound run meets the goal.
    package let choice: Run?
    package private(set) var choiceNarrows = false
    /// The best run that narrows nothing, when the choice does.
    package private(set) var withoutNarrowing: Run?
    /// The best run that is only a timer, when the choice needs more of an app than that.
    package private(set) var timerAlternative: Run?
    package private(set) var againstRunnerUp: Comparison?
    /// Against `live` and `commit-only`, where they were run.
    package private(set) var againstReferences: [Comparison] = []
    package private(set) var robustness: [(condition: Condition, outcome: RetestResult)] = []

    package static let robustnessSample = 1000

    package init(_ experiment: Experiment, runs: [Run], goal: Goal) throws {
        self.goal = goal
        frontier = Self.frontier(of: runs, for: goal.typist)
        flaws = goal.flaws(of: runs)
        // A page is what the user has, not something to choose.
        let candidates = runs.filter { !$0.isObserved }
        let ranking = goal.ranking(candidates)
        choice = ranking.first
        guard let choice else { return }
        let sound = goal.sound(among: candidates)
        if choice.replayedPolicy?.timerRules == nil {
            timerAlternative = goal.ranking(sound.filter { $0.replayedPolicy?.timerRules != nil }).first
        }
        choiceNarrows = experiment.narrows(in: choice)
        if choiceNarrows {
            withoutNarrowing = goal.ranking(sound.filter { !experiment.narrows(in: $0) }).first
        }
        let references = candidates.filter { run in
            ["live", "commit-only"].contains(run.policy) && run.matcher == choice.matcher
                && !ranking.prefix(2).contains(where: run.isSame)
        }.prefix(2)
        let detailed = try experiment.revisit(Array(ranking.prefix(2) + references), keeping: .metrics)
        let comparisons = detailed.dropFirst().map {
            Comparison(detailed[0], against: $0, for: goal.typist, seed: experiment.simulation.seed)
        }
        againstRunnerUp = ranking.count > 1 ? comparisons.first : nil
        againstReferences = comparisons.suffix(references.count)
        robustness = try Condition.allCases.map {
            ($0, try outcome(of: choice, among: candidates, in: experiment, with: $0))
        }
    }

    /// False unless the choice is clearly faster or clearly cheaper than the runner-up.
    package var hasClearWinner: Bool {
        againstRunnerUp.map { $0.isClearlyFaster(for: goal.typist) || $0.isClearlyCheaper(for: goal.typist) }
            ?? (choice != nil)
    }

    /// A run is on it unless another is at least as good on targets missed, median time and mean queries, and better
    /// on one.
    package static func frontier(of runs: [Run], for typist: Typist = .finishing) -> [Bool] {
        let costs = runs.map {
            (
                Double($0.summary[typist.time].missing), typist.medianTime(of: $0) ?? .infinity,
                typist.meanQueries(of: $0)
            )
        }
        return costs.map { own in !costs.contains { $0 != own && $0.0 <= own.0 && $0.1 <= own.1 && $0.2 <= own.2 } }
    }

    /// Noticing takes time under any policy, so a limit on time moves with it.
    static func outcomeForOtherTypist(of choice: Run, among runs: [Run], goal: Goal) -> RetestResult {
        var other = goal.forOtherTypist
        let noticing = (other.typist.medianTime(of: choice) ?? 0) - (goal.typist.medianTime(of: choice) ?? 0)
        other.maxTime = goal.maxTime.map { $0 + noticing }
        return outcome(of: choice, among: runs, under: other)
    }

    private func outcome(of choice: Run, among runs: [Run], in experiment: Experiment, with condition: Condition) throws
        -> RetestResult
    {
        var conditions = Experiment.Conditions(traces: experiment.sample(of: Self.robustnessSample))
        (conditions.typingSlowdown, conditions.networkSlowdown) = condition.slowdowns
        do {
            let changed = try experiment.run(runs.compactMap(experiment.trial), keeping: .ranking, under: conditions)
            return Self.outcome(of: choice, among: changed, under: goal)
        } catch is InputError {
            return .unchecked
        }
    }

    private static func outcome(of choice: Run, among runs: [Run], under goal: Goal) -> RetestResult {
        let ranking = goal.ranking(runs)
        guard let winner = ranking.first else { return .nothingMeetsGoal }
        let cost = ranking.first(where: choice.isSame).map { goal.costs(of: $0).0 }
        return cost ?? .infinity <= goal.costs(of: winner).0 * (1 + Goal.slack) ? .holds : .prefers(winner)
    }
}

extension Experiment {
    /// Whether the run's policy narrows, and its backend lets it.
    package func narrows(in run: Run) -> Bool {
        trial(behind: run).map { $0.policy.plan.narrows && simulation.backends[$0.backend].canNarrow } ?? false
    }
}
