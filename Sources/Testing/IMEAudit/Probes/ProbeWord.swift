import IMEMatching
import IMEMeasurement
import IMEPolicy

/// One composition, key by key, up to the moment before it is committed.
struct ProbeWord: Hashable, Sendable {
    struct Stroke: Hashable, Sendable {
        let key: String
        let marked: String
    }

    let strokes: [Stroke]

    var text: String { strokes.last?.marked ?? "" }

    private init(strokes: [Stroke]) { self.strokes = strokes }

    /// `keys` has one letter for each of the marked texts.
    private init(_ keys: String, _ marked: String...) {
        strokes = zip(keys, marked).map { Stroke(key: String($0), marked: $1) }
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
        self.strokes = strokes
    }

    private static let mostKeys = 30
    static let shortest = ProbeWord("a", "あ")
    /// It has pending letters, which are what a page that tidies its text trips over.
    static let withPendingLetters = ProbeWord("kasa", "ｋ", "か", "かｓ", "かさ")
    fileprivate static let common = [
        ProbeWord("no", "ｎ", "の"), ProbeWord("suru", "ｓ", "す", "すｒ", "する"), ProbeWord("in", "i", "in"),
        ProbeWord("con", "c", "co", "con"),
    ]

    /// The shorter words on the way to this one that end in no pending letter.
    var starts: [ProbeWord] {
        strokes.indices.dropLast().filter { FieldState(marked: strokes[$0].marked).pendingLetterCount == 0 }
            .map { ProbeWord(strokes: Array(strokes[...$0])) }
    }

    /// Words to try until one finds rows, the shortest first.
    static func candidates(from typing: [[Moment]]) -> [ProbeWord] {
        let whole = words(in: typing).prefix(6)
        let starts = whole.prefix(2).compactMap(\.starts.first)
        var seen = Set<String>()
        return ([shortest] + starts + whole + common).filter { seen.insert($0.text).inserted }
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

extension Diagnosis {
    /// Searches to try where the user gives no words.
    package static var builtInTyping: [[Moment]] {
        (ProbeWord.common + [.shortest, .withPendingLetters]).map { word in
            ProbeScript(Pace(BoxAbilities())).typing(word).committing().probe.moments
        }
    }
}
