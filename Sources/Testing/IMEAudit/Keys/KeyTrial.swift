import IMEPolicy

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
        // The key's own probe gets a step that changes nothing, so that it is watched from the same instant.
        let earlier =
            input == .key
            ? script.adding(.keyless, "", field, watch: gap + watch)
            : script.adding(input, "", field.committingMarkedText, watch: gap + watch)
        let press: Probe.Input = input == .key ? .passedOnKey : .ordinaryKey
        return earlier.waiting(gap).adding(press, key, result(field)).waiting(watch)
    }
}
