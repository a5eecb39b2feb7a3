import IMEAudit
import IMEMeasurement

/// The lines that clear a fault. They call the page's own `search`, `submit` and so on.
package struct Fix: Sendable {
    package enum Framework: String, CaseIterable, Sendable {
        case javascript, react, vue

        var title: String {
            switch self {
            case .javascript: "JavaScript"
            case .react: "React"
            case .vue: "Vue"
            }
        }
    }

    /// Some script, and the field's tag if that changes.
    package struct Code: Sendable {
        package var script: String?
        package var tag: String?

        var text: String { [script, tag].compactMap { $0 }.joined(separator: "\n") }
    }

    let advice: AuditWording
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

extension Fault.Kind {
    package var fix: Fix {
        switch self {
        case .silentWhileComposing: .searchingEveryInput
        case .lostCommit: .searchingAtCommit
        case .staleAnswer: .droppingOldAnswers
        case .enterSubmits: .guarding("Enter", calling: "submit")
        case .escapeCloses: .guarding("Escape", calling: "close")
        case .breaksComposition: .leavingTextAlone
        }
    }
}
