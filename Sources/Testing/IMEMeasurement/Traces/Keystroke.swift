import IMEPolicy

/// What one key did to the field.
package struct Keystroke {
    package let previous: FieldState
    package let field: FieldState
    /// Set if the key ended a composition: what it committed, which is empty if it cancelled.
    let committed: String?

    package init(previous: FieldState, field: FieldState, committed: String?) {
        self.previous = previous
        self.field = field
        self.committed = committed
    }
}
