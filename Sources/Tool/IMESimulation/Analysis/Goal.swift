import IMEMeasurement
import IMEPolicy

/// A number of traces, given as a count or as a share: `3` or `0.1%`.
package struct Allowance: Sendable {
    private var amount = 0.0
    private var isShare = false

    package init() {}

    package init(_ text: String) throws(InputError) {
        isShare = text.hasSuffix("%")
        guard let number = Double(decimal: text.dropLast(isShare ? 1 : 0)), number >= 0 else {
            throw InputError("expected a number of traces, like 3 or 0.1%, not \(quoted(text))")
        }
        amount = number
    }

    func admits(_ count: Int, of total: Int) -> Bool {
        Double(count) <= (isShare ? Double(total) * amount / 100 : amount) + 1e-9
    }
}

/// What the user wants of a policy, and so which runs come first.
package struct Goal: Sendable {
    /// Why a run may not be recommended.
    package enum Flaw: Equatable, Sendable {
        case endsStale(traces: Int)
        case losesTargets(Int)
        case isAlwaysBehind
    }

    /// Mean queries a search. The fastest run within it wins.
    package var maxQueries: Double?
    /// Median time. The run with the fewest queries within it wins.
    package var maxTime: Double?
    package var typist = Typist.finishing
    package var allowedStale = Allowance()
    /// Beyond those that the best run misses too.
    package var allowedLost = Allowance()

    /// With no constraint, this much slower than the fastest run counts as just as fast.
    package static let slack = 0.1

    package init(maxQueries: Double? = nil, maxTime: Double? = nil) {
        self.maxQueries = maxQueries
        self.maxTime = maxTime
    }

    package var minimisesTime: Bool { maxQueries != nil && maxTime == nil }

    package var forOtherTypist: Goal {
        var goal = self
        goal.typist = typist.other
        return goal
    }

    /// Nil for each run that may be recommended.
    package func flaws(of runs: [Run]) -> [Flaw?] {
        let fewestMissing = runs.map(\.summary[.target].missing).min() ?? 0
        return runs.map { run in
            let summary = run.summary
            let lost = run.summary[.target].missing - fewestMissing
            if !allowedStale.admits(summary.endsStale, of: summary.traceCount) {
                return .endsStale(traces: summary.endsStale)
            }
            if !allowedLost.admits(lost, of: summary.traceCount) { return .losesTargets(lost) }
            return run.replayedPolicy?.timerRules?.kind == .earlyRead ? .isAlwaysBehind : nil
        }
    }

    /// The sound runs that meet the goal, best first.
    package func ranking(_ runs: [Run]) -> [Run] {
        let sound = sound(among: runs)
        let fastest = sound.compactMap(typist.medianTime).min() ?? 0
        let timeLimit = maxTime ?? (maxQueries == nil ? fastest * (1 + Self.slack) : .infinity)
        return sound.filter { run in
            typist.meanQueries(of: run) <= maxQueries ?? .infinity && typist.medianTime(of: run) ?? 0 <= timeLimit
        }.sorted { costs(of: $0) < costs(of: $1) }
    }

    package func sound(among runs: [Run]) -> [Run] {
        zip(runs, flaws(of: runs)).filter { $1 == nil && typist.medianTime(of: $0) != nil }.map(\.0)
    }

    /// Whatever the limits. A flawed run wins only if they all are.
    package func fastest(among runs: [Run]) -> Run? {
        let sound = sound(among: runs)
        return (sound.isEmpty ? runs : sound).filter { typist.medianTime(of: $0) != nil }.min {
            (typist.medianTime(of: $0) ?? 0, typist.meanQueries(of: $0))
                < (typist.medianTime(of: $1) ?? 0, typist.meanQueries(of: $1))
        }
    }

    /// What is minimised, then the tie-breaks.
    func costs(of run: Run) -> (Double, Double, Double) {
        let time = typist.medianTime(of: run) ?? .infinity
        let queries = typist.meanQueries(of: run)
        let rows = run.summary[.rowsFetched].mean ?? 0
        return minimisesTime ? (time, queries, rows) : (queries, time, rows)
    }
}
