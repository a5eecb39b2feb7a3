import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What the figures come to, in the order that a team needs it.
package struct Verdict {
    /// What to do and what it gains. The first stands alone as a headline.
    package var lead: [Phrase] = []
    package var steps: [Phrase] = []
    /// Intervals, robustness and what was left out.
    package var details: [Phrase] = []

    var all: [Phrase] { lead + steps + details }
}

extension Report {
    package var verdict: Verdict {
        var verdict = Verdict()
        if let gains = advice.gains, hasTargets {
            verdict.lead = changeFromToday(gains)
            verdict.steps = steps(from: gains)
            if let sweep { verdict.details = choiceBesideToday(sweep) }
        } else {
            verdict.lead = (sweep.map(recommendation) ?? fastestRun) + typistNotes + [assumptions.paragraph]
        }
        if study.guessedRows > 0 {
            verdict.lead.append(VerdictLine.restsOnGuesses(["count": study.guessedRows.grouped]))
        }
        verdict.details += (sweep.map(confidence) ?? []) + missedTargets + (hasFailures ? [VerdictLine.failures()] : [])
        verdict.lead.removeAll { $0.english.isEmpty }
        return verdict
    }

    private var fastestRun: [Phrase] {
        guard let best = advice.goal.fastest(among: runs) else {
            return [hasTargets ? VerdictLine.noTargetShown() : VerdictLine.noTargets()]
        }
        let line: VerdictLine = runs.count > 1 ? .fastest : .onlyRun
        let sentence = line([
            "run": name(of: best), "time": typist.timeText(of: best), "queries": typist.queriesText(of: best),
        ])
        return [([sentence] + againstCommitOnly(best)).paragraph]
    }

    /// Where today is not known, `commit-only` stands for doing nothing.
    private func againstCommitOnly(_ best: Run) -> [Phrase] {
        guard let comparison = advice.choiceAgainstToday, let before = typist.medianTime(of: comparison.other),
            let after = typist.medianTime(of: best)
        else { return [] }
        guard comparison.isClearlyFaster(for: typist), before > after else {
            return [VerdictLine.noSoonerThanCommitOnly()]
        }
        return [
            VerdictLine.soonerThanCommitOnly([
                "gain": (before - after).inMilliseconds, "share": ((before - after) / before * 100).grouped(),
                "queries": typist.queriesText(of: comparison.other),
            ])
        ]
    }

    private var assumptions: [Phrase] {
        guard hasTargets, let best = advice.choice else { return [] }
        let isOutside = Matcher(rawValue: best.matcher) == nil
        return (best.usesIMEMatcher ? [VerdictLine.assumesIME()] : []) + [VerdictLine.nameToday()]
            + (isOutside ? [VerdictLine.needsCatalog()] : [])
    }

    /// Whether the choice holds for both typists.
    var typistNotes: [Phrase] {
        let other = typist.other
        let who = other == .watching ? VerdictLine.watches() : VerdictLine.finishes()
        let basis = typist == .watching ? [VerdictLine.timesArePicks()] : []
        let outcome: [Phrase] =
            switch advice.forOtherTypist {
            case .holds: runs.count > 1 || advice.gains != nil ? [VerdictLine.holdsForBoth()] : []
            case .prefers(let run):
                [
                    VerdictLine.otherTypistPrefers([
                        "typist": who, "run": name(of: run), "time": other.timeText(of: run),
                        "queries": other.queriesText(of: run),
                    ])
                ]
            case .nothingMeetsGoal: [VerdictLine.otherTypistHasNone(["typist": who])]
            case .unchecked: []
            }
        return [(basis + outcome).paragraph]
    }

    private var missedTargets: [Phrase] {
        guard let run = advice.examined, !advice.misses.isEmpty else { return [] }
        let causes = advice.misses.map { miss in
            let line: VerdictLine =
                switch miss.cause {
                case .namedOtherwise: .namedOtherwise
                case .notInCatalog: .notInCatalog
                case .neverAnswered: .neverAnswered
                case .crowdedOut: .crowdedOut
                case .notMatched: .notMatched
                }
            return line([
                "count": miss.count.grouped, "trace": miss.example.trace, "target": miss.example.target,
                "evidence": miss.example.evidence,
            ])
        }
        let count = VerdictLine.missed([
            "run": name(of: run), "count": neverCount(in: run).grouped, "total": run.summary.traceCount.grouped,
        ])
        return [([count] + causes).paragraph]
    }
}

extension Run {
    var usesIMEMatcher: Bool { [.ime, .imeToggle].contains(Matcher(rawValue: matcher)) }
}
