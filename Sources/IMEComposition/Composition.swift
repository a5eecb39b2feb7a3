import IMEIO

/// The marked text before conversion: chunks of keys, and a caret between characters.
///
/// After `kitt{ArrowLeft}` the text is きっｔ and the caret stands at 2.
struct Composition {
    struct Piece {
        var chunk = RomajiChunk()
        /// Typed in Latin mode, so shown as its keys. It still knows its kana, for F6.
        var isLatin = false

        var shown: String { isLatin ? chunk.keys : chunk.kana + chunk.pending }
        var length: Int {
            isLatin
                ? chunk.keys.unicodeScalars.count : chunk.kana.unicodeScalars.count + chunk.pending.unicodeScalars.count
        }
    }

    private(set) var pieces: [Piece] = []
    private(set) var length = 0
    var caret = 0

    var isEmpty: Bool { pieces.isEmpty }
    var keys: String { pieces.map(\.chunk.keys).joined() }
    /// Everything as kana, with pending letters settled: what F6 to F8 start from.
    var kana: String { pieces.map(\.chunk.settled).joined() }
    /// What is converted: like `text`, but with `n` settled to ん.
    var reading: String { render { $0.settled } }
    var text: String { render { $0.kana + $0.pending } }

    /// The reading without the letters pending at its end, and those letters.
    var settledPart: (composition: Composition, pending: String) {
        guard let last = pieces.last, !last.isLatin, !last.chunk.pending.isEmpty else { return (self, "") }
        return (split(at: length - last.chunk.pending.unicodeScalars.count).left, last.chunk.pending.fullWidth)
    }

    func isLatin(at position: Int) -> Bool {
        var end = 0
        return pieces.first { piece in
            end += piece.length
            return end > position
        }?.isLatin ?? false
    }

    /// `startsAfresh` is for the first key after a caret move, a deletion or a change of mode.
    mutating func insert(_ key: Unicode.Scalar, isLatin: Bool, startsAfresh: Bool, table: RomajiTable) {
        let tail = length - caret
        var index = boundary(at: caret) - 1
        let continues = index >= 0 && pieces[index].isLatin == isLatin && !pieces[index].chunk.pending.isEmpty
        if !continues {
            index += 1
            pieces.insert(Piece(isLatin: isLatin), at: index)
        }
        index = joinPendingPieces(endingAt: index, toComplete: key, table: table)
        let isRefused = continues && startsAfresh && table.entry(for: String(key)) == nil
        if isRefused || !pieces[index].chunk.accept(key, table: table) {
            var piece = Piece(isLatin: isLatin)
            _ = piece.chunk.accept(key, table: table)
            pieces.insert(piece, at: index + 1)
        }
        recount()
        caret = length - tail
    }

    mutating func remove(at position: Int) {
        guard (0..<length).contains(position) else { return }
        let start = boundary(at: position)
        pieces.removeSubrange(start..<boundary(at: position + 1))
        recount()
        if length == 0 { pieces = [] }
        caret = min(position, length)
    }

    mutating func showAsLatin() {
        for index in pieces.indices { pieces[index].isLatin = true }
        recount()
        caret = length
    }

    func split(at position: Int) -> (left: Composition, right: Composition) {
        var whole = self
        let index = whole.boundary(at: position)
        return (Composition(joining: whole.pieces[..<index]), Composition(joining: whole.pieces[index...]))
    }

    private mutating func recount() { length = pieces.reduce(0) { $0 + $1.length } }

    /// Letters stranded by an edit can still make a kana together: `k`, `y`, then `a`.
    private mutating func joinPendingPieces(endingAt last: Int, toComplete key: Unicode.Scalar, table: RomajiTable)
        -> Int
    {
        var index = last
        while index > 0, !pieces[index - 1].chunk.pending.isEmpty, pieces[index - 1].isLatin == pieces[index].isLatin {
            let (left, right) = (pieces[index - 1].chunk, pieces[index].chunk)
            guard let entry = table.entry(for: left.pending + right.pending + String(key)), !entry.mayContinue else {
                break
            }
            pieces[index - 1].chunk = RomajiChunk(
                keys: left.keys + right.keys, kana: left.kana + right.kana, pending: left.pending + right.pending)
            pieces.remove(at: index)
            index -= 1
        }
        return index
    }

    /// The index of the piece that starts at `position`, splitting one if need be.
    private mutating func boundary(at position: Int) -> Int {
        if position >= length { return pieces.count }
        var start = 0
        for (index, piece) in pieces.enumerated() {
            if start == position { return index }
            if start + piece.length > position {
                pieces.replaceSubrange(index...index, with: piece.split(at: position - start))
                return index + 1
            }
            start += piece.length
        }
        return pieces.count
    }

    private func render(_ kanaText: (RomajiChunk) -> String) -> String {
        var text = ""
        var hasASCII = false
        for piece in pieces {
            let part = piece.isLatin ? piece.chunk.keys : kanaText(piece.chunk)
            let isWidened = !piece.isLatin && part.utf8.contains { $0 < 0x80 }
            hasASCII = hasASCII || isWidened || piece.isLatin
            text += isWidened ? part.fullWidth : part
        }
        return hasASCII ? text.withPunctuationForNumbers : text
    }
}

extension Composition {
    init(joining pieces: some Sequence<Piece>) {
        self.pieces = Array(pieces)
        recount()
        caret = length
    }
}

extension Composition.Piece {
    /// Keys and kana can be cut together only where they are equally long. Otherwise the hidden side is forgotten,
    /// so `kya{Backspace}{F10}` gives き.
    fileprivate func split(at offset: Int) -> [Self] {
        func cut(_ text: String) -> [String] {
            [String(text.unicodeScalars.prefix(offset)), String(text.unicodeScalars.dropFirst(offset))]
        }
        let converted = chunk.kana + chunk.pending
        let isAligned = converted.unicodeScalars.count == chunk.keys.unicodeScalars.count
        let keys = cut(isAligned || isLatin ? chunk.keys : converted)
        let halves = cut(isAligned || !isLatin ? converted : chunk.keys)
        let (kanaLength, leftLength) = (chunk.kana.unicodeScalars.count, halves[0].unicodeScalars.count)
        var (left, right) = (RomajiChunk(keys: keys[0], kana: halves[0]), chunk)
        if halves[0].utf8.count > chunk.kana.utf8.count {
            left = RomajiChunk(
                keys: keys[0], kana: chunk.kana, pending: String(halves[0].unicodeScalars.dropFirst(kanaLength)))
            right = RomajiChunk(pending: halves[1])
        } else {
            right.kana = String(chunk.kana.unicodeScalars.dropFirst(leftLength))
        }
        right.keys = keys[1]
        return [Self(chunk: left, isLatin: isLatin), Self(chunk: right, isLatin: isLatin)]
    }
}

extension String {
    /// After a digit or a letter, ー 、 and 。 are taken for the − ， and ． of a number or an address.
    fileprivate var withPunctuationForNumbers: String {
        var scalars = Array(unicodeScalars)
        let plain = scalars.map(\.halfWidthASCII)
        func isAlphanumeric(_ index: Int?) -> Bool {
            index.map { plain[$0].isASCIILetter || plain[$0].isASCIIDigit } ?? false
        }
        var lastNonDash: Int?
        for index in scalars.indices {
            let previous = index > 0 ? index - 1 : nil
            switch scalars[index] {
            case "ー":
                let startsNumber = index == 0 && plain.count > 1 && plain[1].isASCIIDigit
                if startsNumber || isAlphanumeric(lastNonDash) { scalars[index] = "−" }
                continue
            case "、" where isAlphanumeric(previous): scalars[index] = "，"
            case "。" where isAlphanumeric(previous): scalars[index] = "．"
            default: break
            }
            lastNonDash = index
        }
        return String(scalars: scalars)
    }
}
