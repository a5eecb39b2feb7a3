import IMEPolicy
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

/// One key, pressed while text is marked.
struct KeyTrial {
    /// As a script writes it.
    let key: String
    /// Types up to the key, from an empty field.
    let setUp: (ProbeScript) -> ProbeScript
    /// What the IME makes of the field.
    let result: (FieldState) -> FieldState
    /// Whether the IME commits and then lets the key through, as Korean ones do.
    var isPassedOn = false
    /// Whether the fault is that the key does less than it should, and not more.
    var looksForAbsence = false

    /// Longer than any guard that waits after compositionend.
    private static let gapAfterCommit = 701.0

    /// Adds the key to a script, or a control in its place: a `neutralKey` or a `keyless` edit at the same instant.
    ///
    /// For a key that is passed on, the control commits earlier and then presses the ordinary key at that instant.
    func pressing(in script: ProbeScript, as input: Probe.Input, watch: Double) -> ProbeScript {
        let field = script.field
        guard isPassedOn else { return script.adding(input, key, result(field), watch: watch).waiting(watch) }
        let gap = Self.gapAfterCommit
        let isControl = input != .key
        return script.adding(
            isControl ? input : .keyless, "", isControl ? field.committingMarkedText : field, watch: gap + watch
        )
        .waiting(gap).adding(isControl ? .ordinaryKey : .passedOnKey, key, result(field)).waiting(watch)
    }
}

extension Fix {
    /// For any key that the IME takes.
    static func guarding(_ key: String, calling action: String, forPage: Phrase? = nil, forViewModel: Phrase) -> Fix {
        Fix(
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
                      @keydown.\(key.lowercased().replacing("arrow", with: "").replacing("escape", with: "esc"))="$event.isComposing || $event.keyCode === 229 || \(action)()">
                    """))
    }
}
