import IMESupport

/// A fault that one key shows. All such faults are looked for in the same few visits, by `KeyExperiment`.
protocol KeyFault: FaultCheck {
    static var expected: Phrase { get }
    static func trials(with prober: Prober) -> [KeyTrial]
}

extension KeyFault {
    static var blame: Blame { .branchOnKey }

    static func find(with prober: Prober) async throws -> Fault? { try await prober.keyFault(by: self) }
}

extension FaultKind {
    /// It is nil unless this is a fault that one key shows.
    var keyCheck: (any KeyFault.Type)? { check as? any KeyFault.Type }
}

extension Fix {
    /// The fix for a page that acts on a key that the IME took. `action` names the page's function for that key.
    static func guarding(_ key: String, calling action: String, forPage: Phrase? = nil, forViewModel: Phrase) -> Fix {
        let vueKey = key.lowercased().replacing("arrow", with: "").replacing("escape", with: "esc")
        return Fix(
            forPage: forPage
                ?? Phrase(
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
                      @keydown.\(vueKey)="$event.isComposing || $event.keyCode === 229 || \(action)()">
                    """))
    }
}
