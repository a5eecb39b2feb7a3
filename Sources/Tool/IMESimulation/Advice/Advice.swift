import IMECatalog
import IMEMeasurement

/// What a team should do about a set of runs: the change to make, what it gains over today, and what is left wrong.
package struct Advice: Sendable {
    package let goal: Goal
    /// Nil if nothing was named as today's, and there is only one search to compare policies on.
    package private(set) var gains: Gains?
    /// Whether today is a guess: `commit-only` if it was run, or else the first policy.
    package let isTodayAssumed: Bool
    /// The run to ship. Nil if none meets the goal, or none is clearly better than today.
    package private(set) var plan: Run?
    /// The same, among the runs that were asked for.
    package private(set) var choice: Run?
    /// The best asked run against today, or against `commit-only` where today is not known.
    package private(set) var choiceAgainstToday: Comparison?
    /// What becomes of the best run's lead for the other typist.
    package private(set) var forOtherTypist = Sweep.RetestResult.unchecked
    package private(set) var blindSpots: [BlindSpot] = []
    /// The real search box or else the best asked run, whose missed targets are explained.
    package private(set) var examined: Run?
    package private(set) var misses: [Miss] = []

    /// `ime` searches the user's rows with the `ime` matcher, if they gave a catalog.
    package init(
        _ experiment: Experiment, runs: [Run], sweep: Sweep? = nil, today: Today? = nil, ime: SearchIndex? = nil
    ) throws {
        let goal = sweep?.goal ?? Goal()
        self.goal = goal
        isTodayAssumed = today == nil
        let first = experiment.simulation.backends[0]
        var replayed = runs.filter { !$0.isObserved }
        let assumed = replayed.first { $0.policy == "commit-only" } ?? replayed.first
        if let today = today
            ?? (ime != nil && ime?.name != first.name ? assumed?.replayedPolicy.map(Today.policy) : nil)
        {
            gains = try Gains(from: today, runs: runs, in: experiment, ime: ime)
        }
        // Beside a page, only what shares its search is a change of policy alone.
        if case .observed = today { replayed = gains?.onTodaysSearch ?? [] }
        if let ime, first.index == nil { blindSpots = try BlindSpot.all(in: experiment, beside: ime) }

        func best(among runs: [Run]) -> Run? { sweep == nil ? goal.fastest(among: runs) : goal.ranking(runs).first }
        let leader = best(among: replayed)
        examined = runs.first { $0.isObserved } ?? leader ?? goal.fastest(among: runs) ?? runs.first
        if let examined, examined.summary[.target].missing > 0 {
            misses = try Miss.all(in: experiment.revisit([examined], keeping: .metrics)[0], of: experiment)
        }
        let start = gains?.today ?? replayed.first { $0.policy == "commit-only" && $0.matcher == leader?.matcher }
        if let leader, let start, !leader.isSame(as: start) {
            choiceAgainstToday = try compare(leader, start, in: experiment)
        }
        // An assumed today does not bar a choice, but there is still no change to plan unless the choice beats it.
        plan = leader.flatMap { leader in
            guard let gains else { return leader }
            return isWorthShipping(leader, over: gains.today, by: choiceAgainstToday) ? leader : nil
        }
        choice = isTodayAssumed ? leader : plan
        if let gains, let rival = best(among: gains.withIME), !replayed.contains(where: rival.isSame),
            case let holder = plan ?? gains.today,
            try isWorthShipping(rival, over: holder, by: compare(rival, holder, in: experiment), needsSpeed: true)
        {
            plan = rival
        }
        if let named = plan ?? leader {
            let pool = replayed.contains(where: named.isSame) ? replayed : gains?.withIME ?? []
            forOtherTypist =
                sweep == nil
                ? Self.lead(of: named, among: pool, goal: goal)
                : Sweep.outcomeForOtherTypist(of: named, among: pool, goal: goal)
        }
    }

    private func compare(_ run: Run, _ other: Run, in experiment: Experiment) throws -> Comparison {
        let detailed = try experiment.revisit([run, other], keeping: .metrics)
        return Comparison(detailed[0], against: detailed[1], for: goal.typist, seed: experiment.simulation.seed)
    }

    /// It is if it is clearly faster, or clearly cheaper and no slower, or mends something that rules the other out.
    private func isWorthShipping(
        _ run: Run, over other: Run, by comparing: @autoclosure () throws -> Comparison?, needsSpeed: Bool = false
    ) rethrows -> Bool {
        if run.isSame(as: other) { return false }
        let hasLimits = goal.maxQueries != nil || goal.maxTime != nil
        if goal.flaws(of: [other, run])[0] != nil || (hasLimits && goal.ranking([other]).isEmpty) { return true }
        guard let comparison = try comparing() else { return false }
        let allowance = (goal.typist.medianTime(of: other) ?? 0) * Goal.slack
        let isNoSlower = goal.maxTime != nil || comparison.time?.value ?? 0 <= allowance
        return comparison.isClearlyFaster(for: goal.typist)
            || (!needsSpeed && isNoSlower && comparison.isClearlyCheaper(for: goal.typist))
    }

    private static func lead(of run: Run, among runs: [Run], goal: Goal) -> Sweep.RetestResult {
        let other = goal.forOtherTypist
        guard let fastest = other.fastest(among: runs), let time = other.typist.medianTime(of: fastest) else {
            return .unchecked
        }
        return other.typist.medianTime(of: run) ?? .infinity <= time * (1 + Goal.slack) ? .holds : .prefers(fastest)
    }
}
