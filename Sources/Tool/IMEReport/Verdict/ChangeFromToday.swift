import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

extension Report {
    /// What a customer waits today, what they could wait, and what each change is worth.
    func changeFromToday(_ gains: Gains) -> [Phrase] {
        let assumed = advice.isTodayAssumed ? [VerdictLine.assumedToday(["run": name(of: gains.today)])] : []
        var caveats = advice.plan == nil ? [] : typistNotes
        if gains.today.isObserved, let standIn = gains.onTodaysSearch.first {
            caveats.append(VerdictLine.standIn(["matcher": standIn.matcher]))
        }
        if gains.today.usesIMEMatcher {
            caveats.append(VerdictLine.assumesIME())
        } else if gains.matcherAlone == nil {
            caveats.append(VerdictLine.needsCatalog())
        }
        return [
            ([headline(gains)] + assumed).paragraph, worth(of: gains).paragraph, blindSpots(beside: gains).paragraph,
            caveats.filter { !$0.english.isEmpty }.paragraph,
        ]
    }

    func steps(from gains: Gains) -> [Phrase] {
        guard let plan = advice.plan else { return [] }
        let todaysSearch = gains.onTodaysSearch.first ?? gains.today
        var changes: [Phrase] = []
        if plan.usesIMEMatcher && !todaysSearch.usesIMEMatcher { changes.append(VerdictLine.stepMatch()) }
        if plan.policy != gains.today.policy {
            changes.append(VerdictLine.stepPolicy(["how": plan.policyInPlainWords, "policy": plan.policy]))
        }
        return (whereToStart(given: gains) == .mostlyPolicy ? changes.reversed() : changes) + [
            VerdictLine.stepConfirm()
        ]
    }

    /// Today, each change alone, and both, with what each costs in requests.
    var gainsTable: Table? {
        guard let gains = advice.gains, hasTargets, !gains.onTodaysSearch.isEmpty || gains.matcherAlone != nil else {
            return nil
        }
        var rows: [(LabelLine, Run?)] = [(.today, gains.today), (.policyAlone, gains.policyAlone(for: advice.goal))]
        if !gains.today.usesIMEMatcher {
            rows += [(.matcherAlone, gains.matcherAlone), (.both, gains.both(for: advice.goal))]
        }
        if let plan = advice.plan, !rows.contains(where: { $0.1?.isSame(as: plan) == true }) {
            rows.append((.recommended, plan))
        }
        let columns =
            [Table.Column("", isNumeric: false), column(.policy, isNumeric: false), column(.matcher, isNumeric: false)]
            + [LabelLine.wait, .gain, .requests, .rows].map { column($0) }
        let cells = rows.compactMap { label, run in
            run.map { run in
                [
                    label.text(in: language), run.policy, run.matcher, typist.medianTime(of: run).cell(),
                    label == .today ? "" : gains.gain(of: run, for: typist).cell(), typist.queriesText(of: run),
                    run.summary[.rowsFetched].mean.cell(),
                ]
            }
        }
        return Table(columns: columns, rows: cells)
    }

    private func headline(_ gains: Gains) -> Phrase {
        let before = typist.timeText(of: gains.today)
        let queries = typist.queriesText(of: gains.today)
        let findsAny = typist.medianTime(of: gains.today) != nil
        guard let plan = advice.plan else {
            guard findsAny else { return VerdictLine.noTargetShown() }
            let triedOthers =
                gains.onTodaysSearch.contains { !$0.isSame(as: gains.today) } && (sweep == nil || sweep?.choice != nil)
            return (triedOthers ? VerdictLine.keepToday : .todayAlone)(["before": before, "queries": queries])
        }
        return (findsAny ? VerdictLine.couldWait : .couldFind)([
            "before": before, "after": typist.timeText(of: plan), "queries": typist.queriesText(of: plan),
            "queriesToday": queries,
        ])
    }

    private func worth(of gains: Gains) -> [Phrase] {
        let found = advice.plan.map { neverCount(in: gains.today) - neverCount(in: $0) } ?? 0
        let finds = found > 0 ? [VerdictLine.findsMore(["count": found.grouped])] : []
        guard let policy = gains.gain(of: gains.policyAlone(for: advice.goal), for: typist) else { return finds }
        guard !gains.today.usesIMEMatcher, let matcher = gains.gain(of: gains.matcherAlone, for: typist),
            let both = gains.gain(of: gains.both(for: advice.goal), for: typist)
        else {
            return (gains.onTodaysSearch.isEmpty ? [] : [VerdictLine.gainOfPolicy(["policy": policy.inMilliseconds])])
                + finds
        }
        let apart = VerdictLine.gainsApart([
            "policy": policy.inMilliseconds, "matcher": matcher.inMilliseconds, "both": both.inMilliseconds,
        ])
        return [apart] + (advice.plan == nil ? [] : whereToStart(given: gains).map { [$0()] } ?? []) + finds
    }

    /// Which change is worth more. Each is judged alone, since whichever is added second gets the credit for both.
    private func whereToStart(given gains: Gains) -> VerdictLine? {
        guard let policy = gains.gain(of: gains.policyAlone(for: advice.goal), for: typist),
            let matcher = gains.gain(of: gains.matcherAlone, for: typist),
            let both = gains.gain(of: gains.both(for: advice.goal), for: typist), both > 0
        else { return nil }
        if max(policy, matcher) < both / 2 { return .neitherAlone }
        return matcher > 1.5 * policy ? .mostlyMatcher : policy > 1.5 * matcher ? .mostlyPolicy : nil
    }

    private func blindSpots(beside gains: Gains) -> [Phrase] {
        guard !advice.blindSpots.isEmpty else { return [] }
        let kinds = advice.blindSpots.map { spot in
            let kind: VerdictLine =
                switch spot.kind {
                case .readings: .readings
                case .pendingLetters: .pendingLetters
                case .katakana: .katakana
                }
            return VerdictLine.blindSpot([
                "kind": kind(), "text": spot.example.text, "target": spot.example.target, "missed": spot.missed.grouped,
                "tried": spot.tried.grouped,
            ])
        }
        let times = [gains.policyAlone(for: advice.goal), gains.both(for: advice.goal)].compactMap {
            $0.flatMap(typist.medianTime)
        }
        let worth =
            times.count == 2 && times[0] > times[1]
            ? [VerdictLine.blindSpotsWorth(["gain": (times[0] - times[1]).inMilliseconds])] : []
        return [VerdictLine.blindSpots(["kinds": kinds.joined(by: Phrase(", nor by ", "、"))])] + worth
    }
}
