import IMEMeasurement
import IMESimulation
import IMESupport

extension Report {
    /// Traces are included if `listsTraces` is set. Sentences are English in any language.
    package var json: JSON {
        let listed = listedRuns.indices.map { index -> JSON in
            let standing = sweep.map { sweep -> JSON in
                ["frontier": .bool(sweep.frontier[index]), "fault": JSON(sweep.flaws[index]?.phrase.english)]
            }
            return listedRuns[index].json(perTrace: listsTraces, adding: standing ?? [:])
        }
        var json: JSON = [
            "version": 1, "origins": .object(simulation.corpus.origins.map { ($0.origin.rawValue, JSON($0.count)) }),
            "verdict": .array(verdict.all.map { .string($0.english) }), "runs": .array(listed),
            "other_typist": Self.json(of: advice.forOtherTypist),
            "missed_targets": .array(advice.misses.map(Self.json)),
        ]
        if let sweep { json = json.adding(["recommendation": advice.choice.map { choice($0, in: sweep) } ?? .null]) }
        if let gains = advice.gains, !advice.isTodayAssumed { json = json.adding(["gains": self.json(of: gains)]) }
        if !advice.blindSpots.isEmpty { json = json.adding(["blind_spots": .array(advice.blindSpots.map(Self.json))]) }
        return realTime.isEmpty ? json : json.adding(["real_time": .array(realTime.map(distance))])
    }

    private func json(of gains: Gains) -> JSON {
        var goal = advice.goal
        goal.typist = .finishing
        let changes = [
            ("policy", gains.policyAlone(for: goal)), ("matcher", gains.matcherAlone), ("both", gains.both(for: goal)),
        ]
        let described = ([("today", gains.today)] + changes + [("recommended", advice.plan)]).map { name, run in
            (name, run?.json(perTrace: false) ?? .null)
        }
        return .object(changes.map { ($0 + "_ms", JSON(gains.gain(of: $1))) } + described)
    }

    private static func json(of miss: Miss) -> JSON {
        [
            "cause": .string(miss.cause.rawValue), "count": JSON(miss.count), "id": .string(miss.example.trace),
            "target": .string(miss.example.target), "evidence": .string(miss.example.evidence),
        ]
    }

    private static func json(of spot: BlindSpot) -> JSON {
        [
            "kind": .string(spot.kind.rawValue), "text": .string(spot.example.text),
            "target": .string(spot.example.target), "missed": JSON(spot.missed), "tried": JSON(spot.tried),
        ]
    }

    private static func json(of outcome: Sweep.RetestResult) -> JSON {
        switch outcome {
        case .holds: ["holds": .bool(true)]
        case .prefers(let other): ["holds": .bool(false), "instead": other.identityJSON]
        case .nothingMeetsGoal: ["holds": .bool(false)]
        case .unchecked: ["holds": .null]
        }
    }

    private func choice(_ run: Run, in sweep: Sweep) -> JSON {
        func difference(_ difference: Comparison.Difference?) -> JSON {
            difference.map {
                ["value": JSON($0.value), "low": JSON($0.interval.lowerBound), "high": JSON($0.interval.upperBound)]
            } ?? .null
        }
        let comparisons = ((sweep.againstRunnerUp.map { [$0] } ?? []) + sweep.againstReferences).map {
            $0.other.identityJSON.adding(
                .object([
                    (typist.time.rawValue, difference($0.time)), (typist.queries.rawValue, difference($0.queries)),
                ]))
        }
        let robustness = sweep.robustness.map { condition, outcome in
            JSON.object([("condition", .string(condition.phrase.english))]).adding(Self.json(of: outcome))
        }
        return run.identityJSON.adding([
            "clear_winner": .bool(sweep.hasClearWinner), "against": .array(comparisons),
            "robustness": .array(robustness), "timer_alternative": sweep.timerAlternative?.identityJSON ?? .null,
            "without_narrowing": sweep.withoutNarrowing?.identityJSON ?? .null,
        ])
    }

    private func distance(_ replay: RealTimeReplay) -> JSON {
        replay.virtual.identityJSON.adding([
            "trace_count": JSON(replay.virtual.summary.traceCount), "same_queries": JSON(replay.sameQueries),
            "query_distance_ms": replay.queryDistance.json, "virtual_target_ms": replay.virtual.summary[.target].json,
            "real_target_ms": replay.real.summary[.target].json,
        ])
    }
}
