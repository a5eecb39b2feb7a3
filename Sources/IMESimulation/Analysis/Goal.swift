import IMECore

/// What the user wants of a policy, and so which runs come first.
package struct Goal: Sendable {
    /// Mean queries a search. The fastest run within it wins.
    package var maxQueries: Double?
    /// Median time to target. The run with the fewest queries within it wins.
    package var maxTime: Double?

    /// With no constraint, this much slower than the fastest run counts as just as fast.
    package static let slack = 0.1

    package init(maxQueries: Double? = nil, maxTime: Double? = nil) {
        self.maxQueries = maxQueries
        self.maxTime = maxTime
    }

    package var minimisesTime: Bool { maxQueries != nil && maxTime == nil }

    /// Why a run may not be recommended among `runs`; nil where it may.
    package static func faults(of runs: [Run]) -> [String?] {
        let fewestMissing = runs.map(\.summary[.target].missing).min() ?? 0
        return runs.map { run in
            let (summary, lost) = (run.summary, run.summary[.target].missing - fewestMissing)
            if summary.endsStale > 0 { return "ends stale in \(summary.endsStale.counting("trace"))" }
            if lost > 0 { return "loses \(lost.counting("target"))" }
            return run.trial.policy?.rules.kind == .earlyRead ? "is always one edit behind" : nil
        }
    }

    /// Positions of the sound runs that meet the goal, best first.
    func ranking(_ runs: [Run]) -> [Int] {
        let faults = Self.faults(of: runs)
        let sound = runs.indices.filter { faults[$0] == nil && runs[$0].medianTime != nil }
        let fastest = sound.compactMap { runs[$0].medianTime }.min() ?? 0
        let timeLimit = maxTime ?? (maxQueries == nil ? fastest * (1 + Self.slack) : .infinity)
        return sound.filter { runs[$0].meanQueries <= maxQueries ?? .infinity && runs[$0].medianTime ?? 0 <= timeLimit }
            .sorted { costs(of: runs[$0]) < costs(of: runs[$1]) }
    }

    /// What is minimised, then the tie-break.
    func costs(of run: Run) -> (Double, Double) {
        let time = run.medianTime ?? .infinity
        return minimisesTime ? (time, run.meanQueries) : (run.meanQueries, time)
    }
}
