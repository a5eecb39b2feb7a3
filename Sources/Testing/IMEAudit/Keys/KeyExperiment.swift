import IMEMeasurement
import IMEPolicy
import IMESupport

/// Finds what keys do beyond their work for the IME, by making the same edits in other ways at the same instants.
///
/// All the keys are first pressed in one visit, which serves for as long as none leaves a trace. A key that seems to
/// act is then tried alone, at another time on the box's clock, and the keys after it get a new visit.
struct KeyExperiment {
    private struct Attempt {
        let kind: FaultKind
        let trial: KeyTrial
        /// The trial's place among all, which is the same in every order.
        let number: Int
        let order: KeyOrder
    }

    /// Attempts in a row, with their keys or with one kind of control.
    private struct Round {
        let probe: Probe
        /// For each attempt, its steps.
        let steps: [ClosedRange<Int>]
    }

    /// In the order of `KeyOrder`, for each kind.
    private(set) var faults: [Fault] = []
    /// The kinds of which some key could not be pressed, since the text before it did not stay marked.
    private(set) var incomplete: Set<FaultKind> = []
    private let prober: Prober
    /// Effects that came in a long visit and not again.
    private var noise: Set<Effect> = []

    init(lookingFor kinds: [FaultKind], with prober: Prober) async throws {
        self.prober = prober
        // Most of key-acts' keys leave the field as it is, so the keys after them need no typing of their own.
        let trials = kinds.startingWith(.keyActs).flatMap { kind in
            (kind.keyCheck?.trials(with: prober) ?? []).map { (kind: kind, trial: $0) }
        }
        // A page is told that it is in Safari as it loads. On the wall clock, short visits side by side are quicker.
        let orders = prober.abilities.orders
        let groups =
            prober.pace.isClockVirtual
            ? [orders.filter { $0 != .safari }, orders.filter { $0 == .safari }] : orders.map { [$0] }
        func attempts(in order: KeyOrder) -> [Attempt] {
            trials.enumerated().map { Attempt(kind: $1.kind, trial: $1.trial, number: $0, order: order) }
        }
        var queues = groups.map { $0.flatMap { attempts(in: $0) } }
        while case let waiting = queues.filter({ !$0.isEmpty }), !waiting.isEmpty {
            try await prober.playAhead(
                waiting.flatMap {
                    [round(of: $0, as: .key).probe, round(of: Self.firstOrder(of: $0), as: .neutralKey).probe]
                })
            queues = []
            for queue in waiting { queues.append(try await judgeVisit(of: queue)) }
        }
        faults = orders.flatMap { order in faults.filter { $0.orders == [order] } }
    }

    /// Judges one visit's keys in turn, until one is a fault or finds the box unready. Returns the attempts that need
    /// another visit.
    private mutating func judgeVisit(of attempts: [Attempt]) async throws -> [Attempt] {
        let keyed = round(of: attempts, as: .key)
        let log = try await prober.play(keyed.probe)
        for (index, attempt) in attempts.enumerated() {
            guard isReady(for: keyed.steps[index].lowerBound, of: keyed.probe, in: log, needsRows: index > 0) else {
                if index == 0 { incomplete.insert(attempt.kind) }
                return Array(attempts.dropFirst(max(index, 1)))
            }
            // Each control costs a visit, so it is played only if the key is still suspect. The first is a neutral key
            // in the first order, which all orders share, and the next is one in the key's own order.
            let first = Self.firstOrder(of: attempts)
            if let twin = first.firstIndex(where: { $0.number == attempt.number }) {
                let control = try await outcome(of: twin, in: round(of: first, as: .neutralKey))
                if judge(attempt.trial, try await outcome(of: index, in: keyed), against: [control]).isEmpty {
                    continue
                }
            }
            guard try await !effects(of: index, in: attempts, against: [.neutralKey]).isSubset(of: noise) else {
                continue
            }
            let controls: [Probe.Input] = [.neutralKey, .keyless]
            let suspected = try await effects(of: index, in: attempts, against: controls).subtracting(noise)
            guard !suspected.isEmpty else { continue }
            let again = try await effects(of: 0, in: [attempt], against: controls, pace: prober.pace.shifted)
            guard !again.isDisjoint(with: suspected) else {
                noise.formUnion(suspected.filter { [.changedPage, .movedSelection].contains($0.kind) })
                continue
            }
            faults.append(fault(shownBy: attempt, effects: again.intersection(suspected)))
            return attempts.dropFirst(index + 1).filter { $0.kind != attempt.kind || $0.order != attempt.order }
        }
        return []
    }

    /// Whether the box stood before a key as it would in a visit of its own. No search is answered after the first key,
    /// unless it was made before, so the rows may be missing.
    private func isReady(for step: Int, of probe: Probe, in log: BoxLog, needsRows: Bool) -> Bool {
        let field = probe.steps[step - 1].field
        if let text = log.texts.dropFirst(step - 1).first, text?.contains(field.marked) != true { return false }
        let shouldHaveRows = needsRows && prober.showsRowsWhileComposing && field.text == prober.word.markedText
        return !shouldHaveRows || !log.rows(before: log.keys[step].typed.time).isEmpty
    }

    private static func firstOrder(of attempts: [Attempt]) -> [Attempt] {
        attempts.filter { $0.order == attempts[0].order }
    }

    private func outcome(of index: Int, in round: Round) async throws -> KeyOutcome {
        KeyOutcome(in: try await prober.play(round.probe), of: round.probe, steps: round.steps[index])
    }

    private func effects(of index: Int, in attempts: [Attempt], against controls: [Probe.Input], pace: Pace? = nil)
        async throws -> Set<Effect>
    {
        let rounds = ([.key] + controls).map { round(of: attempts, as: $0, pace: pace) }
        try await prober.playAhead(rounds.map(\.probe))
        var outcomes: [KeyOutcome] = []
        for round in rounds { outcomes.append(try await outcome(of: index, in: round)) }
        return judge(attempts[index].trial, outcomes[0], against: Array(outcomes.dropFirst()))
    }

    /// The effects that make a key a fault.
    private func judge(_ trial: KeyTrial, _ outcome: KeyOutcome, against others: [KeyOutcome]) -> Set<Effect> {
        guard trial.isPassedOn else { return outcome.effects(beyond: others) }
        // The control's earlier commit may have brought rows, and the key may rightly do something else with those.
        guard others.allSatisfy({ $0.rows == outcome.rows }) else { return [] }
        let missing = outcome.effects(missingFrom: others)
        let extra = outcome.effects(beyond: others)
        // An Enter that the page ignores is left to the browser, which may add a line. That is no act of the page's.
        let isIgnored = trial.key == "Enter" && !missing.isEmpty && extra.allSatisfy { $0.kind == .changedText }
        if trial.looksForAbsence { return isIgnored ? missing : [] }
        return isIgnored ? [] : extra
    }

    private func round(of attempts: [Attempt], as input: Probe.Input, pace: Pace? = nil) -> Round {
        let fresh = ProbeScript(pace ?? prober.pace, language: prober.language)
        var script = fresh
        var steps: [ClosedRange<Int>] = []
        for attempt in attempts {
            script.order = attempt.order
            if script.field != attempt.trial.setUp(fresh).field { script = attempt.trial.setUp(script.clearing) }
            let first = script.steps.count
            script = attempt.trial.pressing(in: script, as: input, watch: fresh.pace.pause)
            steps.append(first...(script.steps.count - 1))
        }
        return Round(probe: script.probe(settling: 0), steps: steps)
    }

    private func fault(shownBy attempt: Attempt, effects: Set<Effect>) -> Fault {
        let nothing = Phrase(
            "nothing happens, whereas after an ordinary one {{effects}}", "何も起きない（通常の Enter では、{{effects}}）")
        let once = Phrase(
            "the text is committed, and then the key acts once, as an ordinary one", "文字列が確定され、キーは通常どおり 1 回だけ働く")
        return Fault(
            kind: attempt.kind, probe: round(of: [attempt], as: .key).probe,
            control: round(of: [attempt], as: .neutralKey).probe,
            how: Phrase("pausing before the last key", "最後のキーの前に間を置く"),
            expected: attempt.trial.isPassedOn ? once : attempt.kind.keyCheck?.expected ?? once,
            seen: attempt.trial.looksForAbsence ? nothing.filling(["effects": effects.summary]) : effects.summary,
            orders: [attempt.order])
    }
}
