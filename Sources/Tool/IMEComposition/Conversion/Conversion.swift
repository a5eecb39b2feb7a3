import IMEMatching
import IMEMeasurement
import IMEPolicy

/// Converted marked text: segments, each showing one of its candidates, and the one in focus.
struct Conversion {
    private struct Segment {
        let source: Composition
        var choices: [String]
        var selected = 0
        /// Set by F6 to F10, in place of a choice.
        var form: WrittenForm?

        var text: String { form?.text(of: source) ?? choices[selected] }

        init(_ source: Composition, choices: [String]) {
            self.source = source
            self.choices = choices
        }

        init(_ source: Composition, converter: any Converter, guessesKatakana: Bool = true) {
            let reading = source.reading
            let plain =
                guessesKatakana && !Segmenter.isParticle(reading)
                ? [reading.katakana, reading] : [reading, reading.katakana]
            self.init(source, choices: (converter.candidates(for: reading.readingKey) + plain).withoutRepeats)
        }
    }

    private var segments: [Segment]
    private var focus = 0

    init(_ composition: Composition, choices: [String]) { segments = [Segment(composition, choices: choices)] }

    /// Without `guessesKatakana`, a word that no dictionary has stays in hiragana.
    init(_ composition: Composition, converter: any Converter, guessesKatakana: Bool) {
        var rest = composition
        let lengths = Segmenter(converter: converter).lengths(in: composition.reading)
        segments = lengths.indices.compactMap { index in
            let (head, tail) = rest.split(at: index == lengths.count - 1 ? rest.length : lengths[index])
            rest = tail
            return head.isEmpty ? nil : Segment(head, converter: converter, guessesKatakana: guessesKatakana)
        }
        if segments.isEmpty { segments = [Segment(composition, choices: [composition.text])] }
    }

    var text: String { segments.map(\.text).joined() }
    var view: ConversionView {
        ConversionView(segments: segments.map(\.text), focus: focus, candidates: segments[focus].choices)
    }

    mutating func step(by offset: Int, converter: any Converter) {
        guard segments[focus].form == nil else {
            segments[focus] = Segment(segments[focus].source, converter: converter)
            return
        }
        let count = segments[focus].choices.count
        segments[focus].selected = (segments[focus].selected + offset + count) % count
    }

    mutating func moveFocus(by offset: Int) { focus = (focus + offset + segments.count) % segments.count }

    mutating func focusEdge(last: Bool) { focus = last ? segments.count - 1 : 0 }

    /// Moves the end of the segment in focus, and converts what follows it afresh.
    mutating func resize(by offset: Int, converter: any Converter) {
        let rest = Composition(joining: segments[focus...].flatMap(\.source.pieces))
        let length = segments[focus].source.length + offset
        guard length >= 1, length <= rest.length else { return }
        let (head, tail) = rest.split(at: length)
        let following = tail.isEmpty ? [] : Conversion(tail, converter: converter, guessesKatakana: true).segments
        segments.replaceSubrange(focus..., with: [Segment(head, converter: converter)] + following)
    }

    mutating func transliterate(with key: Key.Control) {
        let segment = segments[focus]
        segments[focus].form = WrittenForm(
            after: segment.form, pressing: key, source: segment.source, shown: segment.text)
    }

    /// Returns nil, and removes nothing, if there is only one segment.
    mutating func removeFirstSegment() -> (text: String, rest: Composition)? {
        guard segments.count > 1 else { return nil }
        focus = max(0, focus - 1)
        return (segments.removeFirst().text, Composition(joining: segments.flatMap(\.source.pieces)))
    }
}
