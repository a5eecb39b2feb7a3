/// The field after an edit, in each of the ways that a policy may read it.
package struct FieldReading: Sendable {
    package var text = Query.empty
    /// Without the marked text.
    package var committed = Query.empty
    /// Without pending letters: りん for りんｇ.
    package var settled = Query.empty
    /// Where the marked text or the caret stands in the text's bytes.
    var markedStart: Int32 = 0
    var markedLength: Int32 = 0
    package var isComposing = false
    /// Whether the marked text has kanji.
    var isConverted = false
    /// False for an edit that the platform hides from UIKit's should-change callback.
    package var reachesShouldChange = true

    package static var empty: FieldReading { FieldReading() }

    /// The field that this was read from, given its text.
    package func field(holding text: String) -> FieldState {
        let rest = text.utf8.dropFirst(Int(markedStart))
        var field = FieldState(
            before: String(Substring(text.utf8.prefix(Int(markedStart)))),
            marked: String(Substring(rest.prefix(Int(markedLength)))),
            after: String(Substring(rest.dropFirst(Int(markedLength)))))
        field.holdsEmptyComposition = isComposing && field.marked.isEmpty
        return field
    }

    package func isEdit(after old: FieldReading) -> Bool {
        FieldState.isEdit(changesText: text != old.text, touchesComposition: isComposing || old.isComposing)
    }
}

extension FieldState {
    /// Letters at the end of the marked text that are waiting to become kana: at most three consonants.
    /// After a Latin vowel they are the end of a Latin word instead.
    package var pendingLetterCount: Int {
        var count = 0
        for scalar in marked.unicodeScalars.reversed() {
            let letter = (0xFF41...0xFF5A).contains(scalar.value) ? scalar.value - 0xFEE0 : scalar.value
            guard (0x61...0x7A).contains(letter) else { break }
            if "aiueo".utf8.contains(UInt8(letter)) { return 0 }
            count += 1
        }
        return min(count, 3)
    }
}
