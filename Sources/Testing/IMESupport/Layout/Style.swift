import IMEPolicy

/// Whether output may use bold, dim and underline.
package struct Style: Sendable {
    private let isEnabled: Bool

    package static let plain = Style(isEnabled: false)

    package init(isEnabled: Bool) { self.isEnabled = isEnabled }

    package func bold(_ text: String) -> String { wrap(text, in: 1) }
    package func dim(_ text: String) -> String { wrap(text, in: 2) }

    /// Marked text is underlined as in a real field, or else stands in brackets.
    package func field(_ state: FieldState) -> String {
        let marked = state.marked.printable
        let setOff = isEnabled || marked.isEmpty ? wrap(marked, in: 4) : "[\(marked)]"
        return state.before.printable + setOff + state.after.printable
    }

    private func wrap(_ text: String, in code: Int) -> String {
        isEnabled && !text.isEmpty ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}
