import IMESupport

/// The box ends with other rows after a commit, by a key or by a blur, than when the same text is pasted.
enum LostCommit: FaultCheck {
    static let title = Phrase("The committed text is not searched", "確定した文字列が検索されません")
    static let blame = Blame.branchOnComposition

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.showsRows else { throw Obstacle.noRows }
        let cases = [(prober.word, false), (prober.longWord, false), (prober.word, true)]
        try await prober.playAhead(cases.flatMap { probes(of: $0, blurs: $1, from: prober.script) })
        for (word, blurs) in cases {
            let first = probes(of: word, blurs: blurs, from: prober.script)
            let logs = try await prober.play(first)
            let seen = logs[0].finalRows
            let expected = logs[1].finalRows
            guard seen != expected, expected != logs[1].initialRows else { continue }
            // The box did ask after a blur, and got no answer only because nothing may leave then.
            let stopped = logs[0].messages.filter { $0.wasStopped && $0.answered == nil }
            guard !stopped.contains(where: { $0.isSearch || ($0.isQuery && $0.method == "GET") }) else { continue }
            // Rows that show the time or come shuffled differ between two pastes as well.
            let again = try await prober.play(probes(of: word, blurs: blurs, from: prober.script.pausing))
            guard again[0].finalRows != expected, again[1].finalRows == expected else { continue }
            return Fault(
                kind: .lostCommit, probe: first[0], control: first[1], how: Phrase("then wait", "そのまま待つ"),
                expected: expected.asRows(ofPasted: first[0].steps.last?.field.text ?? ""), seen: seen.asRows)
        }
        return nil
    }

    /// The commit, then its control. A blur may close the list, so the paste is followed by one too.
    private static func probes(of word: ProbeWord, blurs: Bool, from script: ProbeScript) -> [Probe] {
        guard blurs else { return [script.typing(word).committing().probe, script.pasting(word.text).probe] }
        return [script.typing(word).pausing.blurring.probe, script.pasting(word.markedText).pausing.blurring.probe]
    }

    static let fix = Fix(
        forPage: Phrase(
            "Search at compositionend too: Chromium sends no input event after it.",
            "compositionend でも検索します。Chromium では、その後に input イベントが届きません。"),
        forViewModel: Phrase(
            "Search when a composition ends too, even if the text is the same, and read the field after the edit.",
            "文字が変わらなくても、確定時に検索してください。入力欄は編集の後で読みます。"),
        javascript: .init(script: #"input.addEventListener("compositionend", () => search(input.value));"#),
        react: .init(tag: "<input value={text} onChange={onChange} onCompositionEnd={e => search(e.target.value)} />"),
        vue: .init(tag: #"<input @input="onInput" @compositionend="search($event.target.value)">"#))
}
