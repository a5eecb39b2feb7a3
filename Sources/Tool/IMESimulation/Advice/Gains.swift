import IMECatalog
import IMEMeasurement
import IMEPolicy

/// What a better policy, the `ime` matcher, and both would gain over what a team ships today.
package struct Gains: Sendable {
    package let today: Run
    /// Every policy on today's search.
    package let onTodaysSearch: [Run]
    /// Today's policy with the `ime` matcher. Nil without a catalog of the user's rows.
    package let matcherAlone: Run?
    /// Every policy with the `ime` matcher.
    package let withIME: [Run]

    /// Today's run, where no policy is faster.
    package func policyAlone(for goal: Goal) -> Run { Self.fastest(among: onTodaysSearch, from: today, for: goal) }

    package func both(for goal: Goal) -> Run? { matcherAlone.map { Self.fastest(among: withIME, from: $0, for: goal) } }

    /// How far the median time falls from today's. Nil if either never shows a target.
    package func gain(of run: Run?, for typist: Typist = .finishing) -> Double? {
        guard let before = typist.medianTime(of: today), let after = run.flatMap(typist.medianTime) else { return nil }
        return before - after
    }

    private static func fastest(among runs: [Run], from start: Run, for goal: Goal) -> Run {
        guard let best = goal.fastest(among: runs), let time = goal.typist.medianTime(of: best) else { return start }
        return time < goal.typist.medianTime(of: start) ?? .infinity ? best : start
    }
}

/// What a team ships now.
package enum Today: Sendable {
    case policy(Policy)
    /// A real page. `alternatives` are tried if no policy was run beside it, and `search` stands for its matching
    /// if the first backend does not.
    case observed(Run, alternatives: [Policy] = [], search: SearchIndex? = nil)
}

extension Gains {
    /// Today's search is the experiment's first backend. `ime` searches the same rows with the `ime` matcher.
    package init(from today: Today, runs: [Run], in experiment: Experiment, ime: SearchIndex?) throws {
        var policies = experiment.trials.filter { $0.backend == 0 }.map(\.policy)
        var search = 0
        func run(_ policies: [Policy], on backend: Int) throws -> [Run] {
            let name = experiment.simulation.backends[backend].name
            func known(_ policy: Policy) -> Run? {
                runs.first { $0.matcher == name && $0.replayedPolicy?.meansTheSame(as: policy) == true }
            }
            let trials = policies.filter { known($0) == nil }.map { Trial(policy: $0, backend: backend) }
            var fresh = try experiment.run(trials, keeping: .summary)[...]
            return policies.compactMap { known($0) ?? fresh.popFirst() }
        }
        switch today {
        case .policy(let policy): self.today = try run([policy], on: search)[0]
        case .observed(let run, let alternatives, let index):
            self.today = run
            if policies.isEmpty { policies = alternatives }
            search = index.map(experiment.position) ?? search
        }
        onTodaysSearch = try run(policies, on: search)
        guard let ime else {
            matcherAlone = nil
            withIME = []
            return
        }
        let backend = experiment.position(ofReference: ime)
        withIME = try run(policies, on: backend)
        switch today {
        case .policy(let policy): matcherAlone = try run([policy], on: backend)[0]
        case .observed(let run, _, _): matcherAlone = experiment.simulation.rematching(run, with: ime)
        }
    }
}
