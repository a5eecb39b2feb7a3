import IMESupport

/// How to clear a fault. The code calls the page's own `search`, `submit` and so on.
package struct Fix: Sendable {
    package enum Framework: String, CaseIterable, Sendable {
        case javascript = "JavaScript"
        case react = "React"
        case vue = "Vue"
    }

    /// Some script, and the field's tag if that changes.
    package struct Code: Sendable {
        package var script: String?
        package var tag: String?

        package var text: String { [script, tag].compactMap { $0 }.joined(separator: "\n") }
    }

    package let forPage: Phrase
    package let forViewModel: Phrase
    let javascript: Code
    let react: Code
    /// Options that Vue 2 and Vue 3 both take.
    let vue: Code

    package subscript(framework: Framework) -> Code {
        switch framework {
        case .javascript: javascript
        case .react: react
        case .vue: vue
        }
    }
}
