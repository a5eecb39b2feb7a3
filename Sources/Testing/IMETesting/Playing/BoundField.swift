import IMEPolicy

/// The text field, which a model may write to as well as the typist.
struct BoundField {
    private(set) var state = FieldState()
    /// Whether the model has heard of the last edit.
    var modelKnows = false
    private var typed = FieldState()
    private var modelsText = ""
    /// What a write left in the field, and how much of the typist's committed text that replaced.
    private var written: (text: String, replacing: Int)?

    /// What the field becomes when the typist's side of it is `next`.
    func following(_ next: FieldState) -> FieldState {
        guard let written, !next.text.isEmpty || typed.isComposing else { return next }
        return FieldState(before: written.text + next.before.dropFirst(written.replacing), marked: next.marked)
    }

    mutating func type(_ next: FieldState) {
        state = following(next)
        // Emptying the field takes what the model wrote with it.
        if state.text.isEmpty { written = nil }
        typed = next
    }

    /// Returns what the field holds, given what the model holds. A model that merely lags has written nothing.
    ///
    /// A write commits whatever was marked, and the IME goes on after it. That was measured in Chromium; UIKit is only
    /// reported to lose the composition.
    mutating func readBack(_ text: String) -> String {
        defer { modelsText = text }
        guard text != state.text, modelKnows || text != modelsText else { return state.text }
        written = (text, typed.before.count)
        state = FieldState(before: text)
        return text
    }
}
