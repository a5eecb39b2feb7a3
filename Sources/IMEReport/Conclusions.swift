import IMECore
import IMEMeasurement
import IMESimulation

extension Report {
    /// Which run was fastest and at what cost, and whether the matcher or the policy did more for it.
    var conclusions: [String] {
        guard let best = fastest(among: runs), let time = best.medianTime else {
            return [
                hasTargets
                    ? "No run ever showed a target."
                    : "The traces have no targets, so compare response times and queries."
            ]
        }
        var sentence =
            "\(runs.count > 1 ? "Fastest: " : "")\(name(of: best)) shows the target after \(time.inMilliseconds) at the median"
        let queries = "\(best.meanQueries.grouped(decimals: 1)) queries a search"
        if best.policy != "commit-only", let base = commitOnly(with: best.matcher), let baseTime = base.medianTime {
            let share = baseTime > 0 ? " (\((abs(baseTime - time) / baseTime * 100).grouped())%)" : ""
            let lead =
                time == baseTime
                ? "no sooner" : "\(abs(baseTime - time).inMilliseconds)\(share) \(time < baseTime ? "sooner" : "later")"
            sentence += ", \(lead) than commit-only"
            sentence += ", for \(queries) against \(base.meanQueries.grouped(decimals: 1))."
        } else {
            sentence += ", for \(queries)."
        }
        let caveat =
            neverCount(in: best) > 0
            ? ["That leaves out \(neverCount(in: best).counting("trace")) in which it never shows."] : []
        return [sentence] + caveat + matcherAgainstPolicy(best: best)
    }

    /// A run that ends stale or loses targets wins only if they all do.
    func fastest(among runs: [Run]) -> Run? {
        Goal().fastest(among: runs)
    }

    private func commitOnly(with matcher: String) -> Run? {
        runs.first { $0.policy == "commit-only" && $0.matcher == matcher }
    }

    private func matcherAgainstPolicy(best: Run) -> [String] {
        // The weakest matcher stands for what the app has today.
        let others = runs.map(\.matcher).withoutRepeats.filter { $0 != best.matcher }
        let tunedRuns = others.compactMap { matcher in fastest(among: runs.filter { $0.matcher == matcher }) }
        guard let tuned = tunedRuns.max(by: { $0.medianTime ?? 0 < $1.medianTime ?? 0 }), let middle = tuned.medianTime,
            let start = commitOnly(with: tuned.matcher)?.medianTime, let end = best.medianTime
        else { return [] }
        let (byPolicy, byMatcher) = (start - middle, middle - end)
        let found = neverCount(in: tuned) - neverCount(in: best)
        return [
            "From commit-only with \(tuned.matcher), the best policy alone gains \(byPolicy.inMilliseconds). The \(best.matcher) matcher gains "
                + "\(byMatcher.inMilliseconds) more\(found > 0 ? " and finds \(found.counting("more target"))" : ""), so the "
                + "\(byMatcher > byPolicy ? "matcher" : "policy") is the larger problem."
        ]
    }
}
