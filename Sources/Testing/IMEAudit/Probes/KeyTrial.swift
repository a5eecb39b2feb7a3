/// Finds what a key does beyond ending the composition, by ending it in other ways at the same instant.
struct KeyTrial {
    let kind: Fault.Kind
    let orders: [KeyOrder]
    let input: (KeyOrder) -> Probe.Input
    /// Types a word up to the key, and then ends the composition by the given input.
    let script: (ProbeScript, ProbeWord, Probe.Input) -> ProbeScript

    /// Rows give a key more to act on, so the shortest word is tried only once the fault is known.
    func run(with prober: Prober) async throws -> Fault? {
        guard let fault = try await fault(in: orders, typing: prober.word, prober) else { return nil }
        let shorter = try await self.fault(in: fault.orders, typing: .shortest, prober)
        return shorter?.orders == fault.orders ? shorter : fault
    }

    private func fault(in orders: [KeyOrder], typing word: ProbeWord, _ prober: Prober) async throws -> Fault? {
        func probe(_ input: Probe.Input, _ pace: Pace) -> Probe {
            var probe = script(ProbeScript(pace), word, input).probe
            probe.watchesLastStep = true
            return probe
        }
        func extraEffects(in orders: [KeyOrder], over control: Probe.Input, pace: Pace) async throws -> [KeyOrder: Set<
            Effect
        >] {
            let probes = ([control] + orders.map(input)).map { probe($0, pace) }
            let results = try await prober.play(probes)
            let extras = results.dropFirst().map { $0.effects(beyond: results[0], since: probes[0].lastStepTime) }
            return Dictionary(zip(orders, extras)) { first, _ in first }
        }
        // The second control is an ordinary key, which a box that reacts to every key treats alike.
        let first = try await extraEffects(in: orders, over: .keyless, pace: prober.pace)
        let suspects = orders.filter { first[$0]?.isEmpty == false }
        guard !suspects.isEmpty else { return nil }
        let second = try await extraEffects(in: suspects, over: .key, pace: prober.pace.shifted)
        let findings = suspects.map { order in (order, first[order, default: []].intersection(second[order] ?? [])) }
            .filter { !$1.isEmpty }
        guard let (order, effects) = findings.first else { return nil }
        let listed = Effect.Kind.allCases.flatMap { kind in
            effects.filter { $0.kind == kind }.sorted { $0.detail < $1.detail }
        }
        return Fault(
            kind: kind, evidence: .effects(listed), orders: findings.map(\.0), probe: probe(input(order), prober.pace),
            control: probe(.keyless, prober.pace))
    }
}

extension ProbeResult {
    fileprivate func effects(beyond control: ProbeResult, since time: Double) -> Set<Effect> {
        var extra = Set(
            effects.filter { effect in effects.count { $0 == effect } > control.effects.count { $0 == effect } })
        func searches(in result: ProbeResult) -> [Request] { result.requests.filter { $0.time >= time } }
        if searches(in: self).count > searches(in: control).count, let last = requests.last {
            extra.insert(Effect(.searched, last.text))
        }
        if let text = texts.last, text != control.texts.last { extra.insert(Effect(.changedText, text)) }
        // Rows that differed before the key say nothing about the key.
        if rows(before: time) == control.rows(before: time), finalRows != control.finalRows,
            finalRows != rows(before: time)
        {
            extra.insert(Effect(.changedRows, String(finalRows.count)))
        }
        return extra
    }
}
