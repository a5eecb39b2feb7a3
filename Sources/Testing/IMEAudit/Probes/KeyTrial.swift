import IMEMeasurement
import IMESupport

/// Finds what a key does beyond ending the composition, by ending it in other ways at the same instant.
struct KeyTrial {
    let kind: FaultKind
    let how: Phrase
    let expected: Phrase
    /// Types a word up to the key, and then ends the composition by the given input.
    let script: (ProbeScript, ProbeWord, Probe.Input) -> ProbeScript

    /// Rows give a key more to act on, so the shortest word is tried only once the fault is known.
    func run(with prober: Prober) async throws -> Fault? {
        guard !prober.abilities.orders.isEmpty else { throw Obstacle.noKey }
        guard let fault = try await fault(in: prober.abilities.orders, typing: prober.word, prober) else { return nil }
        let shorter = try await self.fault(in: fault.orders, typing: .shortest, prober)
        return shorter?.orders == fault.orders ? shorter : fault
    }

    private func fault(in orders: [KeyOrder], typing word: ProbeWord, _ prober: Prober) async throws -> Fault? {
        func probe(_ input: Probe.Input, _ pace: Pace, in order: KeyOrder = .linux) -> Probe {
            var probe = script(ProbeScript(pace), word, input).probe
            probe.steps[probe.steps.count - 1].order = order
            probe.watchesLastStep = true
            return probe
        }
        func extraEffects(in orders: [KeyOrder], over control: Probe.Input, pace: Pace) async throws -> [KeyOrder: Set<
            Effect
        >] {
            let logs = try await prober.play([probe(control, pace)] + orders.map { probe(.key, pace, in: $0) })
            return Dictionary(uniqueKeysWithValues: zip(orders, logs.dropFirst().map { $0.effects(beyond: logs[0]) }))
        }
        // The second control is an ordinary key, which a box that reacts to every key treats alike.
        let first = try await extraEffects(in: orders, over: .keyless, pace: prober.pace)
        let suspects = orders.filter { first[$0]?.isEmpty == false }
        guard !suspects.isEmpty else { return nil }
        let second = try await extraEffects(in: suspects, over: .neutralKey, pace: prober.pace.shifted)
        let findings = suspects.map { order in (order, first[order, default: []].intersection(second[order] ?? [])) }
            .filter { !$1.isEmpty }
        guard let (order, effects) = findings.first else { return nil }
        return Fault(
            kind: kind, probe: probe(.key, prober.pace, in: order), control: probe(.keyless, prober.pace), how: how,
            expected: expected, seen: effects.summary, orders: findings.map(\.0))
    }
}

extension BoxLog {
    /// What the last key did here, and did not do in `control`.
    fileprivate func effects(beyond control: BoxLog) -> Set<Effect> {
        let own = effectsOfLastKey
        let others = control.effectsOfLastKey
        var extra = Set(own.filter { effect in own.count { $0 == effect } > others.count { $0 == effect } })
        if let text = finalText, text != control.finalText { extra.insert(Effect(.changedText, text)) }
        // Rows that differed before the key say nothing about the key.
        let before = rows(before: keys.last?.moment.time ?? 0)
        if before == control.rows(before: keys.last?.moment.time ?? 0), finalRows != control.finalRows,
            finalRows != before
        {
            extra.insert(Effect(.changedRows, String(finalRows.count)))
        }
        return extra
    }

    private var effectsOfLastKey: [Effect] {
        guard let key = keys.last?.typed else { return [] }
        return acts.filter { $0.time >= key.time }.map(\.effect)
            + messages.filter { key < $0.sent }.compactMap(\.effect)
    }
}
