import IMEJSON
import IMEMeasurement
import IMESimulation

extension Report {
    package var json: JSON {
        let listed = runs.indices.map { index -> JSON in
            let standing = sweep.map { sweep -> JSON in
                ["frontier": .bool(sweep.frontier[index]), "fault": JSON(sweep.flaws[index].map { "\($0)" })]
            }
            return runs[index].json(perTrace: listsTraces, adding: standing ?? [:])
        }
        var json: JSON = [
            "version": 1, "origins": .object(simulation.corpus.origins.map { ($0.origin.rawValue, JSON($0.count)) }),
            "verdict": .array(verdict.map(JSON.string)), "runs": .array(listed),
        ]
        if let sweep { json = json.adding(["recommendation": sweep.choice.map { choice($0, in: sweep) } ?? .null]) }
        return realTime.isEmpty ? json : json.adding(["real_time": .array(realTime.map(distance))])
    }

    private func identity(of run: Run) -> JSON { run.identityJSON }

    private func choice(_ run: Run, in sweep: Sweep) -> JSON {
        func difference(_ difference: Comparison.Difference?) -> JSON {
            difference.map {
                ["value": JSON($0.value), "low": JSON($0.interval.lowerBound), "high": JSON($0.interval.upperBound)]
            } ?? .null
        }
        let comparisons = ((sweep.againstRunnerUp.map { [$0] } ?? []) + sweep.againstReferences).map {
            identity(of: $0.other).adding(["target_ms": difference($0.time), "queries": difference($0.queries)])
        }
        let robustness = sweep.robustness.map { check -> JSON in
            let verdict: JSON =
                switch check.fate {
                case .holds: ["holds": .bool(true)]
                case .prefers(let other): ["holds": .bool(false), "instead": identity(of: other)]
                case .nothingMeetsGoal: ["holds": .bool(false)]
                case .unchecked: ["holds": .null]
                }
            return JSON.object([("condition", .string("\(check.condition)"))]).adding(verdict)
        }
        return identity(of: run).adding([
            "clear_winner": .bool(sweep.hasClearWinner), "against": .array(comparisons),
            "robustness": .array(robustness),
            "timer_alternative": sweep.timerAlternative.map(identity) ?? .null,
        ])
    }

    private func distance(_ replay: RealTimeReplay) -> JSON {
        identity(of: replay.virtual).adding([
            "trace_count": JSON(replay.virtual.summary.traceCount), "same_queries": JSON(replay.sameQueries),
            "query_distance_ms": replay.queryDistance.json, "virtual_target_ms": replay.virtual.summary[.target].json,
            "real_target_ms": replay.real.summary[.target].json,
        ])
    }
}
