import IMEMatching
import IMEPolicy

/// Every way to read each stretch of one name, and the cheapest ways through them.
///
/// MeCab's own n best spend themselves on parts of speech that sound the same, and know no voicing in compounds.
package struct ReadingLattice {
    private struct Piece {
        enum Kind { case word, spokenDigits, writtenDigits }

        let end: Int
        let reading: String
        var cost: Int
        /// Whether the likeliest reading takes it where it can.
        var isChosen = false
        var kind = Kind.word
        var isNumeral = false
        var isCounter = false
    }

    private struct Path {
        var reading = ""
        var cost = 0
        var endsInNumeral = false
    }

    /// On the scale of MeCab's own costs, and fitted to the names of stations and towns.
    private enum Cost {
        static let eachWord = 3000
        static let kanjiAlone = 12_000
        /// 川 as がわ, after another word.
        static let voicing = 8000
        static let otherDigits = 6000
        /// A reading that costs this much more than the cheapest is not worth its keys.
        static let margin = 20_000
        static let unread = 1_000_000
    }

    /// Long names get fewer guesses, which bounds their keys.
    private static let charactersForEachGuess = 12

    private let text: [Unicode.Scalar]
    /// By where they start.
    private var pieces: [[Piece]]
    /// 60mg and A4 are typed as they are written, but ６０号 as it is said.
    private var prefersWrittenDigits = false

    package init(_ text: [Unicode.Scalar], words: [MeCab.Word]) {
        self.text = text
        pieces = Array(repeating: [], count: text.count)
        add(words)
        for index in text.indices where text[index].isKanji || text[index] == "ヶ" { addCharacter(at: index) }
        addVoicedForms()
        addNumbers()
        addTextBetweenWords()
    }

    /// The likeliest first. Only that one may hold a kanji that nothing here can read.
    package func readings(most: Int) -> [String] {
        let digits: [Piece.Kind] =
            prefersWrittenDigits ? [.writtenDigits, .spokenDigits] : [.spokenDigits, .writtenDigits]
        let hasDigits = text.contains(where: \.isDigitOfEitherWidth)
        let likeliest = digits.prefix(hasDigits ? 2 : 1).flatMap { kind in
            cheapest(1) { $0.kind == .word ? ($0.isChosen ? 0 : $0.cost) : $0.kind == kind ? 1 : Cost.otherDigits }
        }
        let paths = cheapest(most) { $0.kind == .word ? $0.cost : $0.kind == digits[0] ? 0 : Cost.otherDigits }
        let others = paths.filter { $0.cost < min(paths[0].cost + Cost.margin, Cost.unread) }
        let all = (likeliest + others).map(\.reading).filter { !$0.isEmpty }.withoutRepeats
        let affordable = most * Self.charactersForEachGuess / max(1, all.first?.unicodeScalars.count ?? 1)
        return Array(all.prefix(min(most, max(2, affordable))))
    }

    private func cheapest(_ count: Int, cost: (Piece) -> Int) -> [Path] {
        var paths = [[Path()]] + Array(repeating: [], count: text.count)
        for start in text.indices {
            for piece in pieces[start] {
                let price = cost(piece)
                for path in paths[start] {
                    if paths[piece.end].count == count, path.cost + price >= paths[piece.end][count - 1].cost { break }
                    let isCounted = path.endsInNumeral && piece.isCounter
                    let reading =
                        isCounted ? SpokenNumber.joining(path.reading, piece.reading) : path.reading + piece.reading
                    Self.insert(
                        Path(reading: reading, cost: path.cost + price, endsInNumeral: piece.isNumeral),
                        into: &paths[piece.end], keeping: count)
                }
            }
        }
        return paths[text.count]
    }

    private static func insert(_ path: Path, into paths: inout [Path], keeping count: Int) {
        if let same = paths.firstIndex(where: { ExactText($0.reading) == ExactText(path.reading) }) {
            guard path.cost < paths[same].cost else { return }
            paths.remove(at: same)
        }
        paths.insert(path, at: paths.partitionPoint { $0.cost > path.cost })
        if paths.count > count { paths.removeLast() }
    }

    private mutating func add(_ piece: Piece, at start: Int) {
        let same = pieces[start].firstIndex { $0.end == piece.end && ExactText($0.reading) == ExactText(piece.reading) }
        guard let same else { return pieces[start].append(piece) }
        pieces[start][same].cost = min(pieces[start][same].cost, piece.cost)
        if piece.isChosen { pieces[start][same].isChosen = true }
        if piece.isNumeral { pieces[start][same].isNumeral = true }
        if piece.isCounter { pieces[start][same].isCounter = true }
    }

    /// Kana read themselves, so only words with kanji or full-width letters matter.
    private mutating func add(_ words: [MeCab.Word]) {
        let indexOfByte = text.indices.flatMap { repeatElement($0, count: UTF8.width(text[$0])) } + [text.count]
        for word in words where word.bytes.upperBound < indexOfByte.count {
            let range = indexOfByte[word.bytes.lowerBound]..<indexOfByte[word.bytes.upperBound]
            guard text[range].contains(where: { $0.isKanji || (!$0.isASCII && $0.halfWidthASCII.isASCIILetter) }),
                !word.katakana.hasKanji
            else { continue }
            let reading = word.katakana.hiragana
            let cost = max(1, word.cost + Cost.eachWord)
            let isUnit = word.isNumeral && ["ひゃく", "せん"].contains(reading)
            let piece = Piece(
                end: range.upperBound, reading: reading, cost: word.isChosen ? cost * 6 / 10 : cost,
                isChosen: word.isChosen, isNumeral: word.isNumeral, isCounter: word.isCounter || isUnit)
            add(piece, at: range.lowerBound)
        }
    }

    private mutating func addCharacter(at index: Int) {
        let repeated = index > 0 && text[index] == "々" ? pieces[index - 1].filter { $0.end == index } : []
        for piece in repeated { add(Piece(end: index + 1, reading: piece.reading, cost: piece.cost), at: index) }
        for reading in KanjiReadings.usual[text[index]] ?? [] {
            add(Piece(end: index + 1, reading: reading, cost: Cost.kanjiAlone), at: index)
        }
        add(Piece(end: index + 1, reading: String(text[index]), cost: Cost.unread), at: index)
    }

    private mutating func addVoicedForms() {
        for start in text.indices.dropFirst() where text[start - 1].isKanji || text[start - 1].isKana {
            for piece in pieces[start] {
                guard let voiced = piece.reading.voicingFirstKana else { continue }
                add(Piece(end: piece.end, reading: voiced, cost: piece.cost + Cost.voicing), at: start)
            }
        }
    }

    private mutating func addNumbers() {
        for range in SpokenNumber.ranges(in: text) {
            let written = String(scalars: text[range].map(\.halfWidthASCII))
            let neighbours = text[..<range.lowerBound].suffix(1) + text[range.upperBound...].prefix(1)
            if neighbours.contains(where: \.halfWidthASCII.isASCIILetter) { prefersWrittenDigits = true }
            // A word such as ４月 holds only if it takes the whole number.
            for index in range.dropFirst() { pieces[index] = [] }
            pieces[range.lowerBound] += [
                Piece(
                    end: range.upperBound, reading: SpokenNumber.reading(of: written), cost: 0, kind: .spokenDigits,
                    isNumeral: true),
                Piece(end: range.upperBound, reading: written, cost: 0, kind: .writtenDigits),
            ]
        }
    }

    /// Kana, letters and marks stay as they are, in stretches that no word starts or ends inside.
    private mutating func addTextBetweenWords() {
        let starts = text.indices.filter { !pieces[$0].isEmpty }
        let cuts = Set([0, text.count] + starts + pieces.joined().map(\.end)).sorted()
        for (start, end) in zip(cuts, cuts.dropFirst()) {
            let stretch = text[start..<end]
            guard !stretch.contains(where: { $0.isKanji || $0.isDigitOfEitherWidth || $0 == "ヶ" }) else { continue }
            add(Piece(end: end, reading: String(scalars: stretch.filter { $0 != " " }).hiragana, cost: 1), at: start)
        }
    }
}
