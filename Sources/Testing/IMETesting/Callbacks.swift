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
        let (known, assumed): (Evidence, Evidence) = name == .uikit ? (.reported, .unknown) : (.defined, .defined)
        return [
            CallbackRule(callback: "edited", firesWhileComposing: true, evidence: known),
            CallbackRule(callback: "shouldChange", firesWhileComposing: true, evidence: known),
            CallbackRule(callback: "textDidChange", firesWhileComposing: !hidesMarkedText, evidence: known),
            CallbackRule(callback: "keyDown", firesWhileComposing: true, evidence: assumed),
            CallbackRule(callback: "submitted", firesWhileComposing: false, evidence: assumed),
        ]
    }

    private var hidesMarkedText: Bool { name == .uikit }

    /// What `textDidChange` is called with for this edit; nil if it is not called.
    func textForDidChange(from old: FieldState, to new: FieldState) -> String? {
        let (before, after) = hidesMarkedText ? (old.committedText, new.committedText) : (old.text, new.text)
        return ExactText(before) == ExactText(after) ? nil : after
    }
}
