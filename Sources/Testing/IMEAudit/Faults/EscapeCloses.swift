import IMESupport

/// The box acts on the Escape that cancels, beyond what cancelling without a key does.
enum EscapeCloses: FaultCheck {
    static let title = Phrase("The Escape that cancels also acts on the page", "変換を取り消す Esc で、別の操作まで実行されます")
    static let sourceRoles: [SourceLine.Role] = [.acts, .readsKey]

    static func find(with prober: Prober) async throws -> Fault? {
        // A box that clears itself shows it only if some text was committed before.
        for commitsFirst in [false, true] {
            let trial = KeyTrial(
                kind: .escapeCloses, how: Phrase("pausing before Escape", "Esc の前に間を置く"),
                expected: Phrase("the marked text is dropped, and nothing else happens", "未確定の文字列が消えるだけ")
            ) { script, word, input in
                (commitsFirst ? script.typing(word).committing() : script).typing(word).pausing.cancelling(by: input)
            }
            if let fault = try await trial.run(with: prober) { return fault }
        }
        return nil
    }

    static let fix = Fix.guarding(
        "Escape", calling: "close",
        forViewModel: Phrase("Ignore Escape while text is marked.", "未確定の文字がある間は Escape を無視してください。"))
}
