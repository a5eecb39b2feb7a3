import IMESupport

/// The box ends with other rows after a commit than when the same text is pasted.
enum LostCommit: FaultCheck {
    static let title = Phrase("The committed text is not searched", "確定した文字列が検索されません")
    static let sourceRoles: [SourceLine.Role] = [.checksComposition, .searches]

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.showsRows else { throw Obstacle.noRows }
        for word in [prober.word, prober.longWord] {
            let typed = prober.script.typing(word)
            let commit = typed.committing().probe
            let paste = prober.script.pasting(word.text).probe
            let logs = try await prober.play([commit, paste])
            let seen = logs[0].finalRows
            let expected = logs[1].finalRows
            guard seen != expected, expected != logs[1].initialRows else { continue }
            // Rows that show the time or come shuffled differ between two pastes as well.
            let again = try await prober.play([
                prober.script.pausing.typing(word).committing().probe,
                prober.script.waiting(typed.now).pausing.pasting(word.text).probe,
            ])
            guard again[0].finalRows != expected, again[1].finalRows == expected else { continue }
            return Fault(
                kind: .lostCommit, probe: commit, control: paste, how: Phrase("then wait", "そのまま待つ"),
                expected: expected.asRows(ofPasted: word.text), seen: seen.asRows)
        }
        return nil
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
