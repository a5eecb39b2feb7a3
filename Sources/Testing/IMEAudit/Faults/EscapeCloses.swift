import IMEPolicy
import IMESupport

/// The box acts on the Escape that cancels, beyond what cancelling without a key does.
enum EscapeCloses: KeyFault {
    static let title = Phrase("The Escape that cancels also acts on the page", "変換を取り消す Esc で、別の操作まで実行されます")
    static let expected = Phrase("the marked text is dropped, and nothing else happens", "未確定の文字列が消えるだけ")

    static func trials(with prober: Prober) -> [KeyTrial] {
        let isPassedOn = prober.language.passesKeysOn
        // A box that clears itself shows it only if some text was committed before.
        return [prober.typingForRows, prober.typingAfterCommit, prober.typingMention].map { setUp in
            KeyTrial(
                key: "Escape", setUp: setUp,
                result: { isPassedOn ? $0.committingMarkedText : FieldState(before: $0.before) }, isPassedOn: isPassedOn
            )
        }
    }

    static let fix = Fix.guarding(
        "Escape", calling: "close",
        forViewModel: Phrase("Ignore Escape while text is marked.", "未確定の文字がある間は Escape を無視してください。"))
}
