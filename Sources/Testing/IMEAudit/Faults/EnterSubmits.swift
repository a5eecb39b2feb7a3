import IMESupport

/// The box acts on the Enter that confirms, beyond what a commit without a key does.
enum EnterSubmits: FaultCheck {
    static let title = Phrase("The Enter that confirms also acts on the page", "変換を確定する Enter で、別の操作まで実行されます")
    static let sourceRoles: [SourceLine.Role] = [.acts, .readsKey]

    static func find(with prober: Prober) async throws -> Fault? {
        // The pause lets rows appear, since Enter often picks the first.
        let trial = KeyTrial(
            kind: .enterSubmits, how: Phrase("pausing before Enter", "Enter の前に間を置く"),
            expected: Phrase("the text is committed, and nothing else happens", "文字列が確定されるだけ")
        ) { script, word, input in script.typing(word).pausing.committing(by: input) }
        return try await trial.run(with: prober)
    }

    static let fix = Fix.guarding(
        "Enter", calling: "submit",
        forViewModel: Phrase(
            "Ignore Return while text is marked, or act on searchBarSearchButtonClicked or onSubmit instead.",
            "未確定の文字がある間は Return を無視するか、searchBarSearchButtonClicked や onSubmit を使ってください。"))
}

extension Fix {
    /// For any key that the IME takes.
    static func guarding(_ key: String, calling action: String, forViewModel: Phrase) -> Fix {
        Fix(
            forPage: Phrase(
                "Act on keydown, never keyup, and skip the IME's keys. In Safari only keyCode 229 marks them.",
                "keyup ではなく keydown で処理し、IME が使ったキーは無視します。Safari では keyCode 229 でしか見分けられません。"),
            forViewModel: forViewModel,
            javascript: Code(
                script: """
                    input.addEventListener("keydown", e => {
                      if (e.isComposing || e.keyCode === 229) return;
                      if (e.key === "\(key)") \(action)();
                    });
                    """),
            react: Code(
                script: """
                    function onKeyDown(e) {
                      if (e.nativeEvent.isComposing || e.keyCode === 229) return;
                      if (e.key === "\(key)") \(action)();
                    }
                    """, tag: "<input value={text} onChange={onChange} onKeyDown={onKeyDown} />"),
            vue: Code(
                tag: """
                    <input :value="text" @input="onInput"
                      @keydown.\(key == "Escape" ? "esc" : "enter")="$event.isComposing || $event.keyCode === 229 || \(action)()">
                    """))
    }
}
