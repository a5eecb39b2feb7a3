import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

extension Report {
    /// A sweep's headline, where today is not known.
    func recommendation(_ sweep: Sweep) -> [Phrase] {
        guard let choice = sweep.choice else { return [noChoice(sweep)] }
        // Naming a winner among policies that all wait as long as doing nothing would send a team the wrong way.
        if let comparison = advice.choiceAgainstToday, !comparison.isClearlyFaster(for: typist) {
            return [[describe(choice, as: .bestButNoFaster), VerdictLine.noSoonerThanCommitOnly()].paragraph]
        }
        return [describe(choice, as: .ship)]
    }

    /// The same beside a known today, where the headline is the gain.
    func choiceBesideToday(_ sweep: Sweep) -> [Phrase] {
        guard sweep.choice != nil else { return [noChoice(sweep)] }
        let against = advice.choiceAgainstToday.map { [SweepLine.againstToday(["differences": differences($0)])] } ?? []
        guard let choice = advice.choice else { return [([SweepLine.noBetterThanToday()] + against).paragraph] }
        return [
            ([describe(choice, as: advice.plan?.isSame(as: choice) == true ? .ship : .untilThen)] + against).paragraph
        ]
    }

    /// Intervals, robustness, the fallback, and the runs that were ruled out.
    func confidence(_ sweep: Sweep) -> [Phrase] {
        guard let choice = advice.choice else {
            return (advice.choiceAgainstToday == nil ? [] : [SweepLine.brackets()]) + ruledOut(sweep)
        }
        func compared(_ comparison: Comparison, as line: SweepLine) -> Phrase {
            line(["run": name(of: comparison.other), "differences": differences(comparison)])
        }
        var comparisons = sweep.againstReferences.map { compared($0, as: .against) }
        if let runnerUp = sweep.againstRunnerUp {
            comparisons.insert(compared(runnerUp, as: sweep.hasClearWinner ? .againstRunnerUp : .noClearWinner), at: 0)
        }
        let intervals = comparisons.isEmpty ? [] : [(comparisons + [SweepLine.brackets()]).paragraph]
        let fallback =
            sweep.withoutNarrowing.map { describe($0, as: .withoutNarrowing) } ?? SweepLine.nothingWithoutNarrowing()
        let narrowing =
            sweep.choiceNarrows ? [[SweepLine.needsNarrowing(["policy": choice.policy]), fallback].paragraph] : []
        return narrowing + intervals + [robustness(sweep)] + ruledOut(sweep)
    }

    private func describe(_ run: Run, as line: SweepLine) -> Phrase {
        line(["run": name(of: run), "figures": figures(of: run), "aim": aim])
    }

    private func figures(of run: Run) -> Phrase {
        SweepLine.figures(["time": typist.timeText(of: run), "queries": typist.queriesText(of: run)])
    }

    private var aim: Phrase {
        let goal = advice.goal
        let limits = [
            goal.maxTime.map { Phrase($0.inMilliseconds, $0.inMilliseconds + " ") },
            goal.maxQueries.map { SweepLine.queriesLimit(["queries": $0.plain]) },
        ].compactMap { $0 }
        guard !limits.isEmpty else { return SweepLine.nearFastest(["share": (Goal.slack * 100).grouped()]) }
        return (goal.minimisesTime ? SweepLine.fastestWithin : .cheapestWithin)([
            "limits": limits.joined(by: Phrase(" and ", "かつ"))
        ])
    }

    private func noChoice(_ sweep: Sweep) -> Phrase {
        let sound = sweep.goal.sound(among: runs)
        guard let cheapest = sound.min(by: { typist.meanQueries(of: $0) < typist.meanQueries(of: $1) }),
            let fastest = sweep.goal.fastest(among: sound)
        else { return hasTargets ? SweepLine.nothingSound() : SweepLine.nothingWithoutTargets() }
        return SweepLine.nothingMeetsGoal([
            "cheapest": name(of: cheapest), "cheapestFigures": figures(of: cheapest), "fastest": name(of: fastest),
            "fastestFigures": figures(of: fastest),
        ])
    }

    private func differences(_ comparison: Comparison) -> Phrase {
        func parts(_ difference: Comparison.Difference, decimals: Int) -> (value: String, interval: String) {
            func signed(_ value: Double) -> String { (value > 0 ? "+" : "") + value.grouped(decimals: decimals) }
            return (
                signed(difference.value),
                "[\(signed(difference.interval.lowerBound)), \(signed(difference.interval.upperBound))]"
            )
        }
        let time = comparison.time.map { parts($0, decimals: 0) }.map { "\($0.value) ms \($0.interval)" }
        let queries = parts(comparison.queries, decimals: 2)
        let cost = SweepLine.queriesDifference(["value": queries.value, "interval": queries.interval])
        return ((time.map { [Phrase($0, $0)] } ?? []) + [cost]).joined(by: Phrase(" and ", "、"))
    }

    private func robustness(_ sweep: Sweep) -> Phrase {
        var holding = [Phrase]()
        var others = [Phrase]()
        for (condition, outcome) in sweep.robustness {
            switch outcome {
            case .holds: holding.append(condition.phrase)
            case .prefers(let run):
                others.append(SweepLine.conditionPrefers(["condition": condition.phrase, "run": name(of: run)]))
            case .nothingMeetsGoal: others.append(SweepLine.conditionHasNone(["condition": condition.phrase]))
            case .unchecked: others.append(SweepLine.conditionUnchecked(["condition": condition.phrase]))
            }
        }
        if simulation.corpus.count > Sweep.robustnessSample {
            others.append(SweepLine.sampled(["count": Sweep.robustnessSample.grouped]))
        }
        return ((holding.isEmpty ? [] : [SweepLine.survives(["conditions": holding.listed])]) + others).paragraph
    }

    private func ruledOut(_ sweep: Sweep) -> [Phrase] {
        let flawed = zip(runs, sweep.flaws).compactMap { run, flaw in
            flaw.map { SweepLine.flawedRun(["run": name(of: run), "flaw": $0.phrase]) }
        }
        guard !flawed.isEmpty else { return [] }
        let more = flawed.count > 4 ? [SweepLine.andMore(["count": (flawed.count - 4).grouped])] : []
        return [SweepLine.neverRecommended(["runs": (flawed.prefix(4) + more).joined(by: Phrase("; ", "、"))])]
    }
}

extension Sweep.Condition {
    var phrase: Phrase {
        switch self {
        case .slowerTypists: SweepLine.slowerTypists()
        case .fasterTypists: SweepLine.fasterTypists()
        case .slowerNetwork: SweepLine.slowerNetwork()
        }
    }
}

extension Goal.Flaw {
    var phrase: Phrase {
        switch self {
        case .endsStale(let traces): SweepLine.endsStale(["traces": traces.counted("trace")])
        case .losesTargets(let count): SweepLine.losesTargets(["targets": count.counted("target")])
        case .isAlwaysBehind: SweepLine.alwaysBehind()
        }
    }
}
