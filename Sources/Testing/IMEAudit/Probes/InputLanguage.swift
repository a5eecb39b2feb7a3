import IMEMeasurement
import IMEPolicy

/// Whose IME types the probes, and the words that it types.
package enum InputLanguage: String, CaseIterable, Sendable {
    case japanese = "ja"
    /// The two-set keyboard. Each syllable is a composition of its own.
    case korean = "ko"
    case pinyin = "zh"

    /// Whether Enter, Escape, Space, Tab and the arrows commit, and then reach the app as ordinary keys.
    package var passesKeysOn: Bool { self == .korean }

    var words: Vocabulary {
        switch self {
        case .japanese: .japanese
        case .korean: .korean
        case .pinyin: .pinyin
        }
    }

    package var ordinary: ProbeWord { words.ordinary }

    /// Searches to try where the user gives no words.
    package var builtInTyping: [[Moment]] {
        (words.common + [words.shortest, ordinary]).map { $0.probe(in: self).moments }
    }

    /// A sentence of over 140 characters. It is typed a phrase at a time, since every key would take too long.
    var longSentence: ProbeWord {
        let phrases = words.sentence
        // The steps grow with the text, because pages' length limits lie close together only among short lengths.
        let steps = phrases.map { [$0] } + [1, 1, 2, 3, 4].map { Array(repeatElement(phrases, count: $0).joined()) }
        var marked = ""
        var strokes: [ProbeWord.Stroke] = []
        for step in steps {
            let text = marked + step.map(\.typed).joined()
            marked = self == .korean ? String(text.suffix(1)) : text
            let commits = String(text.dropLast(marked.count))
            strokes.append(.init(key: step.map(\.keys).joined(), commits: commits, marked: marked.trimmed))
        }
        let converted = steps.joined().map(\.converted).joined()
        return switch self {
        case .japanese: ProbeWord(strokes: strokes + [.init(key: "Space", marked: converted)])
        case .korean: ProbeWord(strokes: strokes)
        case .pinyin: ProbeWord(strokes: strokes, candidate: converted)
        }
    }
}
