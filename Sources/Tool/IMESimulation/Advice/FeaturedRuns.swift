import IMEMeasurement

/// The few runs of a study that are worth drawing, replayed again for their details.
package struct FeaturedRuns {
    /// Before and after, then what people usually compare them with, then whatever else was run. They hold each
    /// trace's metrics.
    package let runs: [Run]
    /// A typical search, then those that go worst for the best run. Each has an observation for every run.
    package let searches: [[Observation]]

    private static let mostRuns = 4
    private static let mostSearches = 20

    package init(of study: Study, in experiment: Experiment) throws {
        let runs = try experiment.revisit(Self.chosen(from: study), keeping: .metrics)
        let best = runs[min(1, runs.count - 1)]
        let badness = best.traces.map { ($0.endsStale ? 1 : 0, $0[.target] ?? ($0.missesTarget ? .infinity : 0)) }
        let typical = Self.typicalTrace(before: runs[0], after: best)
        let worst = badness.indices.filter { $0 != typical }.sorted { badness[$0] > badness[$1] }
        let positions = [typical] + worst.prefix(Self.mostSearches - 1)
        let played = try experiment.revisit(runs, keeping: .playback, traces: positions)
        self.runs = runs
        searches = positions.indices.map { order in played.map { $0.observations[order] } }
    }

    private static func chosen(from study: Study) -> [Run] {
        let runs = study.runs
        let advice = study.advice
        let best = advice.plan ?? advice.goal.fastest(among: runs) ?? runs[0]
        let usual = ["commit-only", "live", "debounce:300"].map { policy in
            runs.first { $0.policy == policy && $0.matcher == best.matcher }
        }
        let before = ([advice.gains?.today] + usual + runs).compactMap { $0 }.first { !$0.isSame(as: best) }
        let alone = advice.gains.map { [$0.policyAlone(for: advice.goal), $0.matcherAlone] } ?? []
        var chosen: [Run] = []
        for case let run? in [before, best] + alone + [study.sweep?.withoutNarrowing] + usual + runs
        where chosen.count < mostRuns && !chosen.contains(where: run.isSame) {
            chosen.append(run)
        }
        return chosen
    }

    /// The one whose times are nearest to both medians, so that the picture claims no more than the headline.
    private static func typicalTrace(before: Run, after: Run) -> Int {
        func distance(_ position: Int) -> Double {
            [before, after].reduce(0) { total, run in
                total + (run.medianTime.map { abs((run.traces[position][.target] ?? .infinity) - $0) } ?? 0)
            }
        }
        return after.traces.indices.min { distance($0) < distance($1) } ?? 0
    }
}
