import IMEMeasurement
import IMESupport

/// The box leaves the field with another text than was typed.
enum BreaksComposition: FaultCheck {
    static let title = Phrase("Typing with an IME garbles the text", "IME で入力すると文字列が壊れます")
    static let sourceRoles: [SourceLine.Role] = [.writesText]

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.abilities.readsTextBack else { throw Obstacle.noText }
        let strokes = ProbeWord.withPendingLetters.strokes
        // A write may come at once, after a debounce, or with an answer that has rows.
        let scripts = [
            prober.script.typing(strokes),
            prober.script.typing(strokes.prefix(3), pausing: prober.pace.pause).typing(strokes.dropFirst(3)),
            prober.script.typing(prober.longWord),
            prober.script.typing(prober.word).pausing.committing().typing(prober.word).pausing,
        ]
        let probes = scripts.map { $0.committing().probe }
        for (probe, log) in zip(probes, try await prober.play(probes)) {
            guard let typed = probe.steps.last?.field.text, log.finalText != typed else { continue }
            // Tidying text once it is committed is the box's right, and then it tidies a paste alike.
            guard try await prober.play(prober.script.pasting(typed).probe).finalText != log.finalText else { continue }
            if let fault = try await shortestBreak(in: probe, log, prober) { return fault }
        }
        return nil
    }

    /// Cuts the probe after the first key that goes wrong. One that only changes a letter's form, ｋ to k, does not
    /// yet show the harm, so a text of the wrong length is preferred.
    private static func shortestBreak(in probe: Probe, _ log: BoxLog, _ prober: Prober) async throws -> Fault? {
        let steps = zip(probe.steps, log.texts).map { (typed: $0.field, seen: $1 ?? "") }
        let lostMarkedText = steps.contains { $0.typed.isComposing && !$0.seen.hasSuffix($0.typed.marked) }
        // A box that turns each commit into a tag or a message has broken no composition.
        guard lostMarkedText || steps.contains(where: { $0.seen.count > $0.typed.text.count }) else { return nil }
        let wrongLength = steps.firstIndex { $0.typed.text.count != $0.seen.count }
        guard let last = wrongLength ?? steps.firstIndex(where: { $0.typed.text != $0.seen }) else { return nil }
        let short = Probe(steps: Array(probe.steps[...last]), end: probe.steps[last].time + prober.pace.settling)
        for candidate in [short, Probe(steps: probe.steps, end: probe.end.map { $0 + 1 })] {
            let typed = candidate.steps.last?.field.text ?? ""
            guard let seen = try await prober.play(candidate).finalText, seen != typed else { continue }
            let pauses = zip(candidate.steps, candidate.steps.dropFirst()).contains { $1.time - $0.time > 500 }
            let holds = Phrase("the field holds {{text}}", "入力欄は{{text}}")
            return Fault(
                kind: .breaksComposition, probe: candidate, control: nil,
                how: pauses
                    ? Phrase("pausing between keys", "1 キーずつ間を置いて入力") : Phrase("with the IME on", "IME をオンにして入力"),
                expected: holds.filling(["text": typed.inQuotes]), seen: holds.filling(["text": seen.inQuotes]))
        }
        return nil
    }

    static let fix = Fix(
        forPage: Phrase(
            "While text is marked, neither write to the field nor make it anew. Tidy the query instead.",
            "変換中は、入力欄の値を書き換えたり入力欄を作り直したりしません。整形は検索語のほうに行います。"),
        forViewModel: Phrase(
            "Do not write to the field while text is marked. Tidy a copy of the text for the search instead.",
            "未確定の文字がある間は入力欄に書き戻さないでください。整形は検索に使うコピーに対して行います。"),
        javascript: .init(
            script: """
                input.addEventListener("input", () => search(tidy(input.value)));
                input.addEventListener("change", () => { input.value = tidy(input.value); });
                """),
        react: .init(
            tag: "<input value={text} onChange={e => { setText(e.target.value); search(tidy(e.target.value)); }} />"),
        vue: .init(tag: #"<input :value="text" @input="text = $event.target.value; search(tidy(text))">"#))
}
