import IMEComposition
import IMECore
import IMETrace
import IMEUnicode

/// Types one search into a real field, watching it as a person would, so that slips are truly mended and Space is
/// pressed as often as the candidate needs.
struct SyntheticTypist {
    private let field: TypingField
    private let synthesizer: Synthesizer
    private let keyboard: Keyboard
    private let habits: Speller.Habits
    private let pace: Double
    private var random: SeededRandom
    private(set) var events: [Trace.Event] = []

    /// More presses than anyone would make to find a candidate.
    private static let mostCandidatePresses = 40

    init(field: TypingField, keyboard: Keyboard, synthesizer: Synthesizer, random: SeededRandom) {
        self.field = field
        self.keyboard = keyboard
        self.synthesizer = synthesizer
        var random = random
        (habits, pace) = (Speller.Habits(using: &random), random.normal())
        self.random = random
    }

    private var isOnPhone: Bool { keyboard == .flick || keyboard == .toggle }

    /// Returns whether the field ends up holding the word.
    mutating func type(_ word: Word) throws -> Bool {
        try field.clear(keyboard: keyboard)
        let parts = keyboard == .direct ? [word] : word.splitAtLatin ?? (random.chance(0.4) ? split(word) : [word])
        for part in parts {
            guard try typeAndCommit(part) else { return false }
        }
        return field.state == FieldState(before: word.text)
    }

    /// Two words that the converter knows apart, if there are such.
    private func split(_ word: Word) -> [Word] {
        func texts(for reading: String) -> [String] {
            synthesizer.settings.converter.candidates(for: reading) + [reading.katakana]
        }
        for cut in word.reading.indices.dropFirst(2).dropLast().reversed() {
            let (first, second) = (String(word.reading[..<cut]), String(word.reading[cut...]))
            for head in texts(for: first) where word.text.hasPrefix(head) {
                let tail = String(word.text.dropFirst(head.count))
                if texts(for: second).contains(tail), word.text != word.reading.katakana {
                    return [Word(reading: first, text: head), Word(reading: second, text: tail)]
                }
            }
        }
        return [word]
    }

    private mutating func typeAndCommit(_ word: Word) throws -> Bool {
        if keyboard == .romaji && word.text.unicodeScalars.allSatisfy(\.isASCII) && word.reading == word.text.readingKey
        {
            return try typeLatin(word.text)
        }
        guard
            let syllables = synthesizer.speller.syllables(
                for: word.reading, on: keyboard, habits: habits, using: &random)
        else { return false }
        let tapsPredictions = isOnPhone && random.chance(0.5)
        for (index, keys) in syllables.enumerated() {
            if random.chance(synthesizer.slipRate * Double(keys.count)) {
                try slip(then: random.chance(0.3) ? keys : nil)
            }
            try typeSyllable(keys)
            if tapsPredictions, index * 2 >= syllables.count,
                field.inputMethod.predictions.prefix(3).contains(word.text)
            {
                try press(.tap(word.text), after: .deciding)
                return true
            }
        }
        guard field.state.isComposing else { return true }
        if field.state.marked != word.text, !isOnPhone, word.text == word.reading.katakana, random.chance(0.2) {
            try press(.control(.f7), after: .deciding)
        }
        guard try field.state.marked == word.text || convert(to: word.text) else { return false }
        try press(.control(.enter), after: .deciding)
        return true
    }

    /// With the IME on: the letters, F10 if they turned into kana, and Enter.
    private mutating func typeLatin(_ text: String) throws -> Bool {
        for scalar in text.unicodeScalars { try press(.character(scalar)) }
        if field.state.marked != text { try press(.control(.f10), after: .deciding) }
        guard field.state.marked == text else { return false }
        try press(.control(.enter), after: .deciding)
        return true
    }

    private mutating func typeSyllable(_ keys: [Key]) throws {
        // Two kana of one row need the toggle ended between them.
        if keyboard == .toggle, case .state(_, let last) = events.last?.content, last == keys.first?.name {
            try press(.control(.right))
        }
        for (index, key) in keys.enumerated() { try press(key, repeatsTap: keyboard == .toggle && index > 0) }
    }

    /// A wrong syllable, perhaps the right one after it, and Backspace until both are gone.
    private mutating func slip(then right: [Key]?) throws {
        let wrong = String(random.pick(Array(keyboard == .direct ? "aeinorst" : "あいうえおかきしすたなまらん")))
        guard let keys = synthesizer.speller.syllables(for: wrong, on: keyboard, habits: habits, using: &random)?.first
        else { return }
        let intended = field.state.text
        for syllable in [keys] + (right.map { [$0] } ?? []) { try typeSyllable(syllable) }
        for count in 0..<8 where field.state.text != intended {
            try press(.control(.backspace), after: count == 0 ? .noticingSlip : .typing)
        }
    }

    /// Walks each segment to the candidate that carries on `text`.
    private mutating func convert(to text: String) throws -> Bool {
        try press(.control(.space), after: .deciding)
        for _ in 0..<Self.mostCandidatePresses where field.state.marked != text {
            guard let view = field.inputMethod.conversion else { return false }
            let rest = text.dropFirst(view.segments[..<view.focus].joined().count)
            let isLast = view.focus == view.segments.count - 1
            let wanted = view.candidates.filter { isLast ? rest == $0 : rest.hasPrefix($0) }.max { $0.count < $1.count }
            guard wanted != nil || !isLast else { return false }
            let key: Key.Control = wanted == nil ? .growSegment : wanted == view.segments[view.focus] ? .right : .space
            try press(.control(key), after: .deciding)
        }
        return field.state.marked == text
    }

    private mutating func press(_ key: Key, after gap: Timing.Gap = .typing, repeatsTap: Bool = false) throws {
        var wait = synthesizer.timing.draw(gap, pace: pace, onPhone: isOnPhone && !repeatsTap, using: &random)
        if repeatsTap { wait = min(wait, synthesizer.settings.toggleTimeout * 0.8) }
        let time = events.last.map { $0.time + max(1, wait.rounded()) } ?? 0
        events.append(Trace.Event(time: time, .state(try field.press(key, at: time).field, key: key.name)))
    }
}

extension Word {
    /// USB and ケーブル, for a name whose reading keeps its Latin letters. Nil for any other.
    fileprivate var splitAtLatin: [Word]? {
        func runs(_ text: String) -> [String] {
            text.reduce(into: []) { runs, character in
                if runs.last?.last?.isASCII == character.isASCII {
                    runs[runs.count - 1].append(character)
                } else {
                    runs.append(String(character))
                }
            }
        }
        let (readings, texts) = (runs(reading), runs(text))
        guard reading.unicodeScalars.contains(where: \.isASCIILetter), readings.count == texts.count else { return nil }
        return zip(readings, texts).map(Word.init)
    }
}
