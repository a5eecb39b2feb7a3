import Foundation
import IMEMeasurement
import IMEPolicy
import IMESupport

/// The box leaves the field with another text than was typed, and than the same edits leave when pasted.
///
/// Most boxes that do so need a certain text or moment. All those tried are typed in one visit, and any that goes wrong
/// is then typed alone.
enum BreaksComposition: FaultCheck {
    static let title = Phrase("Typing with an IME garbles the text", "IME で入力すると文字列が壊れます")
    static let blame = Blame.write

    private typealias Passage = (how: Phrase, type: (ProbeScript) -> ProbeScript)

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.abilities.readsTextBack else { throw Obstacle.noText }
        let passages = passages(for: prober)
        var script = prober.script
        var ranges: [Range<Int>] = []
        for passage in passages {
            let cleared = script.clearing
            script = passage.type(cleared).pausing
            ranges.append(cleared.steps.count..<script.steps.count)
        }
        let all = script.probe
        let late = lateReply(prober)
        let logs = try await prober.play([all, late])
        for (passage, range) in zip(passages, ranges) where !suspects(in: range, of: all, logs[0]).isEmpty {
            if let fault = try await fault(in: passage.type(prober.script).probe, how: passage.how, prober) {
                return fault
            }
        }
        let lateHow = Phrase("pausing midway, with the page's requests answered late", "途中で間を置き、ページのリクエストへの応答を遅らせる")
        if let fault = try await fault(in: late, how: lateHow, prober) { return fault }
        // A page that writes to the field at a certain time after loading is caught only by the long visit.
        guard all.steps.indices.contains(where: { lostMarkedText(at: $0, of: all, logs[0]) }) else { return nil }
        return try await fault(in: all, how: Phrase("over some seconds", "数秒かけて入力"), prober)
    }

    static func affectsOrdinaryWords(_ prober: Prober) async throws -> Bool {
        let probe = prober.script.typing(prober.language.ordinary).pausing.committing().probe
        let log = try await prober.play(probe)
        return probe.steps.indices.contains { lostMarkedText(at: $0, of: probe, log) }
    }

    private static func passages(for prober: Prober) -> [Passage] {
        let language = prober.language
        let word = language.ordinary
        let plainly = Phrase("with the IME on", "IME をオンにして入力")
        let words = [word, language.words.digits, language.longSentence, language.words.typedOnAfterConversion]
        // Each key comes just after a usual delay has run out, while what the delay set off is on its way back.
        let delays = [100.0, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000].filter {
            $0 < prober.pace.settling / 1.3
        }
        var passages: [Passage] = []
        func add(_ how: Phrase, _ type: @escaping (ProbeScript) -> ProbeScript) { passages.append((how, type)) }

        for case let word? in words { add(plainly) { $0.typing(word).committing() } }
        add(Phrase("pausing between keys", "1 キーずつ間を置いて入力")) { script in
            delays.reduce(script.typing(word)) { script, delay in
                script.waiting(delay + 7 - script.pace.betweenKeys).appending(language.words.shortest)
            }.committing()
        }
        add(Phrase("pausing until there are rows", "結果が出るまで間を置いて入力")) {
            $0.typing(prober.word).pausing.committing().typing(prober.longWord).pausing.committing()
        }
        add(plainly) { $0.typing(word).committing().typingPlain(" ").typing(word).committing() }
        add(Phrase("with the caret moved back one character first", "カーソルを 1 文字戻してから入力")) {
            $0.pasting("12").movingCaretBack.typing(word).committing()
        }
        for symbol in ["#", "@"] {
            add(plainly) { $0.typingPlain(symbol).typing(word).committing() }
            guard let marked = language.words.markedSymbols[symbol] else { continue }
            let strokes =
                [.init(key: symbol, marked: marked)]
                + word.strokes.map { ProbeWord.Stroke(key: $0.key, marked: marked + $0.marked) }
            add(plainly) { $0.typing(strokes).committing() }
        }
        // A blur may close the field, so it comes last.
        add(plainly) { $0.typing(word).blurring }
        return passages
    }

    /// What was sent during a pause is answered after more has been typed, and before it is committed.
    private static func lateReply(_ prober: Prober) -> Probe {
        let strokes = prober.language.ordinary.strokes
        let early = prober.script.typing(strokes.prefix(2)).waiting(prober.pace.settling)
        let whole = early.typing(strokes.dropFirst(2))
        var probe = whole.pausing.committing().probe
        probe.hold = Probe.Hold(sentBefore: early.now, until: whole.now)
        return probe
    }

    private static func lostMarkedText(at step: Int, of probe: Probe, _ log: BoxLog) -> Bool {
        probe.steps[step].field.isComposing && log.texts[step]?.contains(probe.steps[step].field.marked) != true
    }

    /// The steps after which the probe is worth stopping, the likeliest to show the harm first.
    private static func suspects(in steps: Range<Int>, of probe: Probe, _ log: BoxLog) -> [Int] {
        let last = steps.upperBound - 1
        let wrongEnd = log.texts[last] != probe.steps[last].field.text ? [last] : []
        // The first wrong key may only change a letter's form, ｋ to k. The next one piles text up.
        guard let first = steps.first(where: { lostMarkedText(at: $0, of: probe, log) }) else { return wrongEnd }
        return [first + 1, first].filter { $0 < last } + [last]
    }

    private static func fault(in probe: Probe, how: Phrase, _ prober: Prober) async throws -> Fault? {
        let log = try await prober.play(probe)
        let lostAny = probe.steps.indices.contains { lostMarkedText(at: $0, of: probe, log) }
        for last in suspects(in: probe.steps.indices, of: probe, log) {
            var short = probe
            short.steps.removeLast(probe.steps.count - 1 - last)
            // It ends a little later than any probe so far, so that it is played afresh.
            short.end = probe.steps[last].time + prober.pace.settling + 1
            let logs = try await prober.play([short, short.pasted])
            let typed = probe.steps[last].field
            let afterPaste = logs[1].finalText
            guard let seen = logs[0].finalText, seen != typed.text, seen != afterPaste else { continue }
            // A box may tidy at some edits and not at a commit, which spoils nothing that was typed last.
            let keptLastWord = seen.count <= typed.text.count && seen.hasSuffix(typed.text.suffix(2))
            // Nor does it harm to make full-width digits plain once they are committed.
            let differsInWidth =
                seen.decomposedStringWithCompatibilityMapping == typed.text.decomposedStringWithCompatibilityMapping
            // Code editors take text out of a hidden field, which therefore holds nothing after a paste.
            let isHandedOn = afterPaste == ""
            guard lostAny || !(keptLastWord || differsInWidth || isHandedOn) else { continue }
            let holds = Phrase("the field holds {{text}}", "入力欄は{{text}}")
            let isTidied = afterPaste != typed.text
            let asPasted = Phrase("the field holds {{text}}, as after a paste", "貼り付けたときと同じく、入力欄は{{text}}")
            return Fault(
                kind: .breaksComposition, probe: short, control: short.pasted, how: how,
                expected: (isTidied ? asPasted : holds).filling(["text": (afterPaste ?? typed.text).inQuotes]),
                seen: holds.filling(["text": seen.inQuotes]))
        }
        return nil
    }

    static let fix = Fix(
        forPage: Phrase(
            "While text is marked, neither write to the field nor make it anew. Tidy a copy, or wait for change.",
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

extension Probe {
    /// The same edits with no IME: each commit is a paste, and so is any text that is left marked.
    fileprivate var pasted: Probe {
        var probe = self
        probe.steps = []
        var wasComposing = false
        for (index, step) in steps.enumerated() {
            defer { wasComposing = step.field.isComposing }
            guard wasComposing || step.field.isComposing else {
                probe.steps.append(step)
                continue
            }
            let field =
                index == steps.count - 1
                ? step.field.committingMarkedText : FieldState(before: step.field.before, after: step.field.after)
            if field.text != probe.steps.last?.field.text ?? "" {
                probe.steps.append(Step(time: step.time - 1, input: .paste, key: "", field: field))
            }
            if step.key == "Blur" { probe.steps.append(step) }
        }
        return probe
    }
}
