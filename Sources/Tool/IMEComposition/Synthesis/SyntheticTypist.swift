import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Types one search into a real field, watching it as a person would, so that slips are truly mended and Space is
/// pressed as often as the candidate needs.
struct SyntheticTypist {
    private let field: TypingField
    private let synthesizer: Synthesizer
    private let keyboard: Keyboard
    private let habits: Speller.Habits
    private let pace: Double
    private var random: SeededRandom
    /// Words that the IME does not have first, and so would not predict either.
    private var missed: [String] = []
    private(set) var offered: [String: [String]] = [:]
    private(set) var events: [Trace.Event] = []

    /// More presses than anyone would make to find a candidate.
    private static let mostCandidatePresses = 40

    init(field: TypingField, keyboard: Keyboard, synthesizer: Synthesizer, random: SeededRandom) {
        self.field = field
        self.keyboard = keyboard
        self.synthesizer = synthesizer
        var random = random
        habits = Speller.Habits(using: &random)
        pace = random.normal()
        self.random = random
    }

    private var isOnPhone: Bool { keyboard == .flick || keyboard == .toggle }

    /// Returns whether the field ends up holding the parts. `rivals` is nil for an IME that has candidates of its own.
    mutating func type(_ parts: [TypedName.Part], rivals: Rivals?) throws -> Bool {
        var parts = parts.map(asTyped)
        if keyboard != .direct, parts.count == 1, case .word(let word) = parts[0], random.chance(0.4) {
            parts = split(word).map { .word($0) }
        }
        if let rivals, keyboard != .direct { arrange(rivals, for: parts) }
        try field.clear(keyboard: keyboard, offered: offered)
        for part in parts {
            switch part {
            case .word(let word): guard try typeAndCommit(word) else { return false }
            case .latin(let text): guard try typeLatin(text) else { return false }
            case .space: try press(.control(.space))
            }
        }
        return field.state == FieldState(before: TypedName.text(of: parts))
    }

    /// Only the romaji keyboard has F9 and F10; on the others, letters are converted like a word.
    private func asTyped(_ part: TypedName.Part) -> TypedName.Part {
        guard keyboard != .romaji, case .latin(let text) = part else { return part }
        return .word(Word(reading: text.readingKey, text: text))
    }

    private mutating func arrange(_ rivals: Rivals, for parts: [TypedName.Part]) {
        // Rivals have a random stream of their own, so that the miss rate does not change who slips where.
        var copy = random
        var draws = SeededRandom(seed: copy.next(), stream: 1)
        for case .word(let word) in parts where ![word.reading.fullWidth, word.reading.katakana].contains(word.text) {
            let offers = rivals.offers(for: word, using: &draws)
            guard !offers.isEmpty else { continue }
            offered[word.reading, default: []] += offers
            if offers.count > 1 { missed.append(word.text) }
        }
    }

    /// Two words that the converter knows apart, if there are such.
    private func split(_ word: Word) -> [Word] {
        func texts(for reading: String) -> [String] {
            synthesizer.settings.converter.candidates(for: reading) + [reading.katakana]
        }
        for cut in word.reading.indices.dropFirst(2).dropLast().reversed() {
            let first = String(word.reading[..<cut])
            let second = String(word.reading[cut...])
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
        guard !word.reading.isEmpty,
            let syllables = synthesizer.speller.syllables(
                for: word.reading, on: keyboard, habits: habits, using: &random)
        else { return false }
        let tapsPredictions = isOnPhone && random.chance(0.5) && !missed.contains(word.text)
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

    /// With the IME on: the letters, F10 or F9 if they turned into kana, and Enter.
    private mutating func typeLatin(_ text: String) throws -> Bool {
        let keys = text.halfWidthASCII
        for scalar in keys.unicodeScalars { try press(scalar == " " ? .control(.space) : .character(scalar)) }
        if field.state.marked != text { try press(.control(keys == text ? .f10 : .f9), after: .deciding) }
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
            let key: Key.Control =
                switch wanted {
                case nil: .growSegment
                case view.segments[view.focus]?: .right
                default: .space
                }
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
