import IMEMatching
import IMEPolicy

/// A name and its reading as a file has them, and the ways that a person would type them.
///
/// `（株）　コーヨー` with `(ｶﾌﾞ) ｺ-ﾖ-` is typed as （, かぶ, ）, a space and こーよー, or else as かぶこーよー in one go.
struct TypedName {
    enum Part {
        /// Typed by its reading, and converted if need be.
        case word(Word)
        /// Typed letter by letter with the IME on.
        case latin(String)
        case space
    }

    /// The name as a one-line field can hold it.
    let text: String
    private let reading: String
    private let lacksSmallKana: Bool

    private static let brackets = "()[]<>「」『』【】〈〉《》〔〕"

    /// One for each reading in the cell.
    static func all(name: String, reading: String, lacksSmallKana: Bool) -> [TypedName] {
        let text = String(
            scalars: name.unicodeScalars.split {
                $0.properties.generalCategory == .control || $0.isOne(of: "\u{2028}\u{2029}")
            }
            .joined(separator: [" "]))
        return Readings.split(reading, name: name).map {
            TypedName(text: text, reading: $0.folded, lacksSmallKana: lacksSmallKana)
        }
    }

    /// The whole name, under a reading that has only what a keyboard types.
    var word: Word {
        let pieces = cut(at: { $0.halfWidthASCII == " " })?.map(\.typedReading)
        return Word(reading: pieces?.joined() ?? typedReading, text: text)
    }

    /// The likeliest first. An IME types only full-width spaces, so a name with others is first converted whole.
    var ways: [[Part]] {
        let whole = Self.parts(of: word)
        let words = cut { $0.halfWidthASCII == " " } ?? [self]
        let inPieces = Array(words.map(\.partsBetweenBrackets).joined(separator: [.space]))
        guard inPieces.count > whole.count else { return [whole] }
        return Self.text(of: inPieces) == text ? [inPieces, whole] : [whole, inPieces]
    }

    static func text(of parts: [Part]) -> String {
        parts.map { part in
            switch part {
            case .word(let word): word.text
            case .latin(let text): text
            case .space: "　"
            }
        }.joined()
    }

    /// Nil unless the name and the reading fall into equally many pieces.
    private func cut(at isSeparator: (Unicode.Scalar) -> Bool) -> [TypedName]? {
        let texts = text.unicodeScalars.split(whereSeparator: isSeparator)
        let readings = reading.unicodeScalars.split(whereSeparator: isSeparator)
        guard texts.count == readings.count else { return nil }
        return zip(texts, readings).map {
            TypedName(text: String($0), reading: String($1), lacksSmallKana: lacksSmallKana)
        }
    }

    private var partsBetweenBrackets: [Part] {
        func isBracket(_ scalar: Unicode.Scalar) -> Bool { scalar.halfWidthASCII.isOne(of: Self.brackets) }
        guard reading.unicodeScalars.contains(where: isBracket), var pieces = cut(at: isBracket)?[...] else {
            return Self.parts(of: word)
        }
        return text.runs(by: isBracket).flatMap { run -> [Part] in
            run.isMatch
                ? run.text.map { .word(Word(reading: String($0).folded, text: String($0))) }
                : pieces.popFirst().map { Self.parts(of: $0.word) } ?? []
        }
    }

    /// USB and ケーブル, for a name whose reading keeps its Latin letters.
    private static func parts(of word: Word) -> [Part] {
        let readings = word.reading.latinRuns
        let texts = word.text.latinRuns
        guard readings.map(\.isMatch) == texts.map(\.isMatch) else { return [.word(word)] }
        return zip(readings, texts).map { $1.isMatch ? .latin($1.text) : .word(Word(reading: $0.text, text: $1.text)) }
    }

    private var typedReading: String {
        let dashes = "-~‑‒–—―─"
        // In さ-びす the dash is a long vowel, but not where the name has a dash of its own and no long vowel.
        let own = text.folded.unicodeScalars
        let dashIsVowel = own.contains("ー") || !own.contains { $0.isOne(of: dashes) } || text.folded == reading
        var typed: [Unicode.Scalar] = []
        for scalar in reading.unicodeScalars {
            if scalar.isOne(of: dashes) {
                if typed.last?.isKana == true && dashIsVowel { typed.append("ー") }
                if typed.last?.isASCIIDigit == true { typed.append("-") }
            } else if scalar.isOne(of: "ゝゞ"), let last = typed.last {
                typed += (String(last) + (scalar == "ゞ" ? "\u{3099}" : "")).nfc.unicodeScalars.prefix(1)
            } else if scalar.isKana || scalar.isKanji || scalar.isASCIIDigit || scalar.withoutAccent.isASCIILetter {
                typed.append(scalar.withoutAccent)
            }
        }
        return lacksSmallKana ? SmallKana.restoring(String(scalars: typed), name: text) : String(scalars: typed)
    }
}

extension String {
    fileprivate func runs(by matches: (Unicode.Scalar) -> Bool) -> [(text: String, isMatch: Bool)] {
        Self.joiningNeighbours(unicodeScalars.map { (String($0), matches($0)) })
    }

    /// Digits and marks count as Latin only beside a letter.
    fileprivate var latinRuns: [(text: String, isMatch: Bool)] {
        Self.joiningNeighbours(
            runs { $0.halfWidthASCII.isASCII }.map {
                ($0.text, $0.text.halfWidthASCII.unicodeScalars.contains(where: \.isASCIILetter))
            })
    }

    private static func joiningNeighbours(_ pieces: [(text: String, isMatch: Bool)]) -> [(text: String, isMatch: Bool)]
    {
        pieces.reduce(into: []) { runs, piece in
            if runs.last?.isMatch == piece.isMatch {
                runs[runs.count - 1].text += piece.text
            } else {
                runs.append(piece)
            }
        }
    }
}
