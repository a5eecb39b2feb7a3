import IMEPolicy
import IMESupport

/// The box acts on another key that the IME took: an arrow, Tab, Space or Backspace.
enum KeyActs: KeyFault {
    static let title = Phrase("A key that the IME takes also acts on the page", "IME が使ったキーで、別の操作まで実行されます")
    static let expected = Phrase("the key works on the marked text, and nothing else happens", "キーは未確定の文字列にだけ働く")

    static func trials(with prober: Prober) -> [KeyTrial] {
        let word = prober.word
        let letter = prober.language.words.shortest
        let erasing = [
            // The pause lets the word be searched for, whatever the delay.
            KeyTrial(key: "Backspace", setUp: { prober.typingForRows($0).appending(letter) }) {
                FieldState(before: $0.before, marked: word.strokes.last?.marked ?? "")
            },
            // In Safari this one comes when the field is already empty.
            KeyTrial(key: "Backspace", setUp: { $0.typing(letter.strokes.prefix(1)) }) { _ in FieldState() },
        ]
        let keys = ["ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight", "Tab", "Space"]
        let presses = keys.map { ($0, prober.typingForRows) } + ["ArrowDown", "Tab"].map { ($0, prober.typingMention) }
        let choosing = presses.map { key, setUp in
            KeyTrial(
                key: key, setUp: setUp,
                result: { field in
                    switch (prober.language, key) {
                    case (.korean, "Space"): FieldState(before: field.text + " ")
                    case (.korean, _): field.committingMarkedText
                    case (.pinyin, "Space"): FieldState(before: field.before + (word.candidate ?? field.marked))
                    default: field
                    }
                }, isPassedOn: prober.language.passesKeysOn)
        }
        return erasing + choosing
    }

    static let fix = Fix.guarding(
        "ArrowDown", calling: "selectNext",
        forViewModel: Phrase("Ignore every key while text is marked.", "未確定の文字がある間は、どのキーも無視してください。"))
}
