import IMEMatching
import IMEMeasurement
import IMEPolicy

/// A word, key by key, up to the moment before it is committed.
package struct ProbeWord: Hashable, Sendable {
    struct Stroke: Hashable, Sendable {
        /// A key as a script writes it, or several letters that are typed in one step.
        let key: String
        /// What the key commits before it marks anything.
        var commits = ""
        let marked: String
    }

    let strokes: [Stroke]
    /// What choosing a candidate commits, where that is not the marked text.
    var candidate: String?

    /// The field's text after the last stroke.
    var markedText: String { strokes.map(\.commits).joined() + (strokes.last?.marked ?? "") }
    /// The field's text once it is committed.
    var text: String { candidate ?? markedText }

    /// The shorter words on the way to this one that end in no pending letter.
    var starts: [ProbeWord] {
        strokes.indices.dropLast().filter { FieldState(marked: strokes[$0].marked).pendingLetterCount == 0 }
            .map { ProbeWord(strokes: Array(strokes[...$0])) }
    }

    /// The word typed and committed.
    package func probe(in language: InputLanguage) -> Probe {
        ProbeScript(Pace(BoxAbilities()), language: language).typing(self).committing().probe
    }
}

extension ProbeWord {
    private static let mostKeys = 30

    /// Each stroke is `key:marked` or `key:committed|marked`, with `_` for a space.
    init(_ strokes: String, candidate: String? = nil) {
        self.candidate = candidate
        self.strokes = strokes.split(separator: " ").map { stroke in
            let parts = stroke.replacing("_", with: " ").split { $0 == ":" || $0 == "|" }.map(String.init)
            return Stroke(key: parts[0], commits: parts.count > 2 ? parts[1] : "", marked: parts[parts.count - 1])
        }
    }

    /// A trace's first composition, without its slips. Latin typed with the IME off is composed, as Android does.
    init?(_ moments: [Moment]) {
        let isLatin = !moments.contains { $0.field.isComposing }
        var strokes: [Stroke] = []
        for moment in moments where !(strokes.isEmpty && moment.field.text.isEmpty) {
            guard isLatin ? !moment.field.text.contains(" ") : moment.field.committedText.isEmpty else { break }
            let text = moment.field.text
            if text.isEmpty {
                strokes = []
            } else if let earlier = strokes.firstIndex(where: { $0.marked == text }) {
                strokes.removeSubrange((earlier + 1)...)
            } else {
                strokes.append(Stroke(key: moment.cause, marked: text))
            }
        }
        guard (1...Self.mostKeys).contains(strokes.count) else { return nil }
        self.init(strokes: strokes)
    }

    /// Whole words of several keys, the shortest first. One that ends converted is likelier to name a row.
    static func words(in typing: [[Moment]]) -> [ProbeWord] {
        let words = typing.prefix(20).compactMap(ProbeWord.init).filter { $0.text.count > 1 }
        func rank(_ word: ProbeWord) -> (Int, Int) {
            (word.text.unicodeScalars.allSatisfy(\.isHiragana) ? 1 : 0, word.strokes.count)
        }
        return words.sorted { rank($0) < rank($1) }
    }
}
