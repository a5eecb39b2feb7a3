/// The box leaves the field with another text than was typed.
enum BreaksComposition: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.writesText]

    static func obstacle(for prober: Prober) -> Obstacle? { prober.abilities.readsTextBack ? nil : .noText }

    static func find(with prober: Prober) async throws -> Fault? {
        let strokes = ProbeWord.withPendingLetters.strokes
        // A write may come at once, after a debounce, or with an answer that has rows.
        let scripts = [
            prober.script.typing(strokes),
            prober.script.typing(strokes.prefix(3), pausing: prober.pace.pause).typing(strokes.dropFirst(3)),
            prober.script.typing(prober.longWord),
            prober.script.typing(prober.word).pausing.committing().typing(prober.word).pausing,
        ]
        let probes = scripts.map { $0.committing().probe }
        for (probe, result) in zip(probes, try await prober.play(probes)) {
            guard let typed = probe.steps.last?.field.text, let left = result.texts.last, left != typed else {
                continue
            }
            // Tidying text once it is committed is the box's right, and then it tidies a paste alike.
            guard try await prober.play(prober.script.pasting(typed).probe).texts.last != left,
                let fault = try await shortestBreak(in: probe, result, prober)
            else { continue }
            return fault
        }
        return nil
    }

    /// Cuts the probe after the first key that goes wrong. One that only changes a letter's form, ｋ to k, does not
    /// yet show the harm, so a text of the wrong length is preferred.
    private static func shortestBreak(in probe: Probe, _ result: ProbeResult, _ prober: Prober) async throws -> Fault? {
        let pairs = Array(zip(probe.steps.map(\.field.text), result.texts))
        // A box that turns each commit into a tag or a message has broken no composition.
        guard
            zip(probe.steps, pairs).contains(where: { $0.field.isComposing && !$1.1.hasSuffix($0.field.marked) })
                || pairs.contains(where: { $1.count > $0.count }),
            let last = pairs.firstIndex(where: { $0.count != $1.count }) ?? pairs.firstIndex(where: { $0 != $1 })
        else { return nil }
        let short = Probe(steps: Array(probe.steps[...last]), end: probe.steps[last].time + prober.pace.settling)
        for candidate in [short, Probe(steps: probe.steps, end: probe.end + 1)] {
            let typed = candidate.steps.last?.field.text ?? ""
            guard let seen = try await prober.play(candidate).texts.last, seen != typed else { continue }
            return Fault(
                kind: .breaksComposition, evidence: .text(expected: typed, seen: seen), probe: candidate, control: nil)
        }
        return nil
    }
}
