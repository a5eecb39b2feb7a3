/// What a text field holds: committed text on either side of the IME's marked text.
///
/// After `toukyou{Space}{Enter}ek`, `before` is 東京 and `marked` is えｋ. With no marked text, the caret stands
/// between `before` and `after`.
public struct FieldState: Hashable, Sendable {
    /// Committed text before the marked text, or before the caret.
    public var before: String
    /// The text that the IME is composing; empty outside a composition.
    public var marked: String
    /// Committed text after it.
    public var after: String
    /// Some browsers empty the marked text for an instant while the composition is still open.
    package var holdsEmptyComposition = false

    /// With no arguments, the empty field.
    public init(before: String = "", marked: String = "", after: String = "") {
        self.before = before
        self.marked = marked
        self.after = after
    }

    /// Splits `text` at a range of UTF-16 offsets, as UIKit, Android and the DOM give it. The range is clamped.
    public init(text: String, markedUTF16 range: Range<Int>?) {
        let units = Array(text.utf16)
        let marked = (range ?? units.count..<units.count).clamped(to: units.indices)
        self.init(
            before: String(decoding: units[..<marked.lowerBound], as: UTF16.self),
            marked: String(decoding: units[marked], as: UTF16.self),
            after: String(decoding: units[marked.upperBound...], as: UTF16.self))
    }

    /// All that the field shows, marked text included.
    public var text: String { before + marked + after }
    /// The text without the marked text.
    public var committedText: String { before + after }
    /// Whether a composition is open.
    public var isComposing: Bool { !marked.isEmpty || holdsEmptyComposition }

    /// With the marked text committed as it stands.
    package var committingMarkedText: FieldState { FieldState(before: before + marked, after: after) }

    /// An edit changes what is searched for, or happens during a composition. So a commit that leaves the text the
    /// same is an edit, and Enter outside a composition is not.
    static func isEdit(changesText: Bool, touchesComposition: Bool) -> Bool { changesText || touchesComposition }

    package func isEdit(after old: FieldState) -> Bool {
        Self.isEdit(
            changesText: ExactText(text) != ExactText(old.text), touchesComposition: isComposing || old.isComposing)
    }

    package func checkLimits() throws(InputError) {
        // Bytes are counted in constant time, and there are never fewer of them than characters.
        guard before.utf8.count + marked.utf8.count + after.utf8.count > Limit.markedText.maximum else { return }
        try Limit.markedText.check(marked.utf16.count)
        try Limit.fieldText.check(before.utf16.count + marked.utf16.count + after.utf16.count)
    }
}
