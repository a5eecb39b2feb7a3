import IMEMeasurement
import IMEPolicy
import IMESupport

/// The box acts on the Enter that confirms, beyond what a commit without a key does.
enum EnterSubmits: KeyFault {
    static let title = Phrase("The Enter that confirms also acts on the page", "変換を確定する Enter で、別の操作まで実行されます")
    static let expected = Phrase("the text is committed, and nothing else happens", "文字列が確定されるだけ")

    static func trials(with prober: Prober) -> [KeyTrial] {
        let setUps = [prober.typingForRows, prober.typingAfterCommit, prober.typingAfterLongText, prober.typingMention]
        return setUps.map { setUp in
            KeyTrial(
                key: "Enter", setUp: setUp,
                result: { field in
                    // Pinyin commits its letters without the spaces.
                    FieldState(before: field.before + field.marked.filter { prober.language != .pinyin || $0 != " " })
                }, isPassedOn: prober.language.passesKeysOn)
        }
    }

    static func find(with prober: Prober) async throws -> Fault? {
        if let fault = try await submittingAtEveryCommit(prober) { return fault }
        return try await prober.keyFault(by: self)
    }

    /// A box that takes the end of a composition for the Enter submits in the controls too, but not at a paste.
    private static func submittingAtEveryCommit(_ prober: Prober) async throws -> Fault? {
        func submits(_ probe: Probe) async throws -> Bool {
            try await prober.play(probe).acts.contains { $0.effect.kind == .submitted }
        }
        let commit = prober.script.typing(prober.longWord).committing().probe
        let paste = prober.script.pasting(prober.longWord.text).probe
        guard try await submits(commit), try await !submits(paste),
            try await submits(prober.script.pausing.typing(prober.word).committing().probe)
        else { return nil }
        return Fault(
            kind: .enterSubmits, probe: commit, control: paste,
            how: Phrase("or commit in any other way", "ほかの方法で確定しても同じ"),
            expected: expected, seen: [Effect(.submitted)].summary, orders: prober.abilities.orders)
    }

    static let fix = Fix.guarding(
        "Enter", calling: "submit",
        forViewModel: Phrase(
            "Act on searchBarSearchButtonClicked or onSubmit, and neither at a commit nor at Return while text is marked.",
            "確定時や、未確定の文字がある間の Return では送信せず、searchBarSearchButtonClicked や onSubmit を使ってください。"))
}
