import IMECore
import IMEMeasurement
import IMESimulation

extension Report {
    func recommendation(_ sweep: Sweep) -> [String] {
        guard let choice = sweep.choice else { return [noChoice(sweep)] + calledOut(sweep) }
        var sentences = ["Ship \(name(of: choice)): \(figures(of: choice)). It is \(aim(of: sweep.goal))."]
        if let comparison = sweep.againstRunnerUp {
            let lead = sweep.hasClearWinner ? "Against the runner-up," : "There is no clear winner. Against"
            sentences.append("\(lead) \(name(of: comparison.other)): \(differences(comparison))")
        }
        sentences += sweep.againstReferences.map { "Against \($0.other.policy): \(differences($0))" }
        if sweep.againstRunnerUp != nil || !sweep.againstReferences.isEmpty {
            sentences[sentences.count - 1] += " Brackets are 95% intervals from a paired bootstrap."
        }
        sentences.append(robustness(sweep))
        if choice.rules?.timerRules == nil {
            let needs =
                simulation.backends[0].index == nil
                ? "IMEPolicy's driver" : "the app to narrow answers exactly as the backend matches"
            let fallback = sweep.timerAlternative.map { "Without that, ship \(name(of: $0)): \(figures(of: $0))." }
            sentences.append("ime-aware needs \(needs). \(fallback ?? "No plain timer here meets the goal.")")
        }
        return sentences + calledOut(sweep)
    }

    private func figures(of run: Run) -> String {
        "\((run.medianTime ?? 0).inMilliseconds) to the target at the median, for \(run.meanQueries.grouped(decimals: 1)) queries a search"
    }

    private func aim(of goal: Goal) -> String {
        let limits = [goal.maxTime?.inMilliseconds, goal.maxQueries.map { "\($0.plain) queries a search" }].compactMap {
            $0
        }
        guard !limits.isEmpty else {
            return
                "the cheapest within \((Goal.slack * 100).grouped())% of the fastest; --max-queries or --max-time sets another goal"
        }
        return "the \(goal.minimisesTime ? "fastest" : "cheapest") within \(limits.joined(separator: " and "))"
    }

    private func noChoice(_ sweep: Sweep) -> String {
        let sound = zip(runs, sweep.flaws).filter { $1 == nil && $0.medianTime != nil }.map(\.0)
        guard let cheapest = sound.min(by: { $0.meanQueries < $1.meanQueries }),
            let fastest = sound.min(by: { $0.medianTime ?? 0 < $1.medianTime ?? 0 })
        else {
            return "Nothing to recommend: "
                + (hasTargets ? "no run shows its targets and ends fresh." : "the traces have no targets.")
        }
        return "No policy meets the goal. The cheapest is \(name(of: cheapest)): \(figures(of: cheapest)). "
            + "The fastest is \(name(of: fastest)): \(figures(of: fastest))."
    }

    private func differences(_ comparison: Comparison) -> String {
        func text(_ difference: Comparison.Difference, _ unit: String, decimals: Int) -> String {
            func signed(_ value: Double) -> String { (value > 0 ? "+" : "") + value.grouped(decimals: decimals) }
            return
                "\(signed(difference.value)) \(unit) [\(signed(difference.interval.lowerBound)), \(signed(difference.interval.upperBound))]"
        }
        let parts = [
            comparison.time.map { text($0, "ms", decimals: 0) }, text(comparison.queries, "queries", decimals: 2),
        ]
        return parts.compactMap { $0 }.joined(separator: " and ") + "."
    }

    private func robustness(_ sweep: Sweep) -> String {
        let holding = sweep.robustness.filter { if case .holds = $0.fate { true } else { false } }.map {
            "\($0.condition)"
        }
        let others = sweep.robustness.compactMap { check -> String? in
            switch check.fate {
            case .holds: nil
            case .prefers(let run): "With \(check.condition), \(name(of: run)) would be the choice."
            case .nothingMeetsGoal: "With \(check.condition), no policy meets the goal."
            case .unchecked: "The saved answers do not cover \(check.condition)."
            }
        }
        let sample =
            simulation.corpus.count > Sweep.robustnessSample
            ? ["That was tried on \(Sweep.robustnessSample.counting("trace"))."] : []
        return ((holding.isEmpty ? [] : ["The choice survives \(holding.joined(separator: ", "))."]) + others + sample)
            .joined(separator: " ")
    }

    private func calledOut(_ sweep: Sweep) -> [String] {
        let faulty = zip(runs, sweep.flaws).compactMap { run, fault in fault.map { "\(name(of: run)) \($0)" } }
        guard !faulty.isEmpty else { return [] }
        return [
            "Never recommended: " + faulty.prefix(6).joined(separator: "; ")
                + (faulty.count > 6 ? "; and \(faulty.count - 6) more." : ".")
        ]
    }
}
