import IMEMeasurement
import IMEPolicy

extension Platform {
    /// Whether one of `SearchBox`'s callbacks fires while text is marked, and how that is known.
    public struct CallbackRule: Sendable, CustomStringConvertible {
        /// The callback's name in `SearchBox`.
        public let callback: String
        /// Whether it hears of keys and edits inside a composition.
        public let firesWhileComposing: Bool
        /// Nothing about UIKit was measured for this project.
        public let evidence: Evidence

        /// Such as `textDidChange is silent while composing (reported)`.
        public var description: String {
            "\(callback) \(firesWhileComposing ? "fires" : "is silent") while composing (\(evidence.rawValue))"
        }
    }

    /// What the harness does on this platform. Only `.uikit` has rules of its own.
    public var callbackRules: [CallbackRule] {
        let forEdits: Evidence = name == .uikit ? .reported : .defined
        let forKeys: Evidence = name == .uikit ? .unknown : .defined
        return [
            CallbackRule(callback: "edited", firesWhileComposing: true, evidence: forEdits),
            CallbackRule(callback: "shouldChange", firesWhileComposing: true, evidence: forEdits),
            CallbackRule(callback: "textDidChange", firesWhileComposing: !hidesMarkedText, evidence: forEdits),
            CallbackRule(callback: "keyDown", firesWhileComposing: true, evidence: forKeys),
            CallbackRule(callback: "submitted", firesWhileComposing: false, evidence: forKeys),
        ]
    }

    private var hidesMarkedText: Bool { name == .uikit }

    /// What `textDidChange` is called with for this edit; nil if it is not called.
    func textForDidChange(from old: FieldState, to new: FieldState) -> String? {
        let before = hidesMarkedText ? old.committedText : old.text
        let after = hidesMarkedText ? new.committedText : new.text
        return ExactText(before) == ExactText(after) ? nil : after
    }
}
