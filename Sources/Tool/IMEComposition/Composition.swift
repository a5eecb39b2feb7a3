import IMEMatching
import IMEPolicy
import IMESystem

/// The marked text before conversion: chunks of keys, and a caret between characters.
///
/// After `kitt{ArrowLeft}` the text is きっｔ and the caret stands at 2.
struct Composition {
    struct Piece {
        var chunk = RomajiChunk()
        /// Typed in Latin mode, so shown as its keys. It still knows its kana, for F6.
        var isLatin = false

        var length: Int { isLatin ? chunk.keys.scalarCount : chunk.kana.scalarCount + chunk.pending.scalarCount }
    }

    private(set) var pieces: [Piece] = []
    private(set) var length = 0
    var caret = 0

    var isEmpty: Bool { pieces.isEmpty }
    var keys: String { pieces.map(\.chunk.keys).joined() }
    var text: String { render(settlingEnd: false) }
    /// What is converted: like `text`, but with a final `n` settled to ん.
    var reading: String { render(settlingEnd: true) }
    /// Like `reading`, with Latin mode's letters as kana too: what F6 to F8 start from.
    var kana: String { pieces.dropLast().map(\.chunk.unsettled).joined() + (pieces.last?.chunk.settled ?? "") }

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
        var index = boundary(at: caret) - 1
        let continues = index >= 0 && pieces[index].isLatin == isLatin && !pieces[index].chunk.pending.isEmpty
        if !continues {
            index += 1
            pieces.insert(Piece(isLatin: isLatin), at: index)
        }
        index = joinPendingPieces(endingAt: index, toComplete: key, table: table)
        let isRefused = continues && startsAfresh && table.entry(for: String(key)) == nil
        var growth = -pieces[index].length
        if isRefused || !pieces[index].chunk.accept(key, table: table) {
            var piece = Piece(isLatin: isLatin)
            _ = piece.chunk.accept(key, table: table)
            pieces.insert(piece, at: index + 1)
            growth += piece.length
        }
        growth += pieces[index].length
        length += growth
        caret += growth
    }

    mutating func remove(at position: Int) {
        guard (0..<length).contains(position) else { return }
        let start = boundary(at: position)
        pieces.removeSubrange(start..<boundary(at: position + 1))
        recount()
        if length == 0 { pieces = [] }
        caret = min(position, length)
    }

    mutating func removeAll() {
        pieces.removeAll(keepingCapacity: true)
        length = 0
        caret = 0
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
            let left = pieces[index - 1].chunk
            let right = pieces[index].chunk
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

    private func render(settlingEnd: Bool) -> String {
        var hasASCII = false
        // Settling may turn the last pending keys into a whole rule's kana.
        let text = String(capacity: 4 * (length + (pieces.last?.chunk.provisional.utf8.count ?? 0))) { text in
            func append(_ part: String, widening: Bool) {
                for scalar in part.unicodeScalars {
                    hasASCII = hasASCII || scalar.isASCII
                    text.append(widening && scalar.isASCII ? scalar.fullWidth : scalar)
                }
            }
            for index in pieces.indices {
                if pieces[index].isLatin {
                    append(pieces[index].chunk.keys, widening: false)
                } else if pieces[index].chunk.pending.isEmpty {
                    append(pieces[index].chunk.kana, widening: true)
                } else {
                    let chunk = pieces[index].chunk
                    append(settlingEnd && index == pieces.count - 1 ? chunk.settled : chunk.unsettled, widening: true)
                }
            }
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
    /// Keys and kana can be cut together only where they end alike, as `tt` and っt do. Otherwise the hidden one is
    /// forgotten, so `kya{Backspace}{F10}` gives き.
    fileprivate func split(at offset: Int) -> [Self] {
        let shown = isLatin ? chunk.keys : chunk.unsettled
        let hidden = isLatin ? chunk.unsettled : chunk.keys
        let visible = [String(shown.unicodeScalars.prefix(offset)), String(shown.unicodeScalars.dropFirst(offset))]
        let other = hidden.hasSuffix(visible[1]) ? [String(hidden.dropLast(visible[1].count)), visible[1]] : visible
        let keys = isLatin ? visible : other
        let halves = isLatin ? other : visible
        let kanaLength = chunk.kana.unicodeScalars.count
        var left = RomajiChunk(keys: keys[0], kana: halves[0])
        var right = chunk
        if halves[0].utf8.count > chunk.kana.utf8.count {
            left = RomajiChunk(
                keys: keys[0], kana: chunk.kana, pending: String(halves[0].unicodeScalars.dropFirst(kanaLength)))
            right = RomajiChunk(pending: halves[1])
        } else {
            right.kana = String(halves[1].unicodeScalars.dropLast(chunk.pending.unicodeScalars.count))
        }
        right.keys = keys[1]
        return [Self(chunk: left, isLatin: isLatin), Self(chunk: right, isLatin: isLatin)]
    }
}

extension String {
    /// In text with digits or letters, ー 、 and 。 after one of those or an arithmetic sign are taken for − ， and ．.
    fileprivate var withPunctuationForNumbers: String {
        guard unicodeScalars.contains(where: { $0 == "ー" || $0 == "、" || $0 == "。" }) else { return self }
        var scalars = Array(unicodeScalars)
        let plain = scalars.map(\.halfWidthASCII)
        guard plain.contains(where: { $0.isASCIILetter || $0.isASCIIDigit }) else { return self }
        var followsNumber = false
        var followsDash = false
        for (index, scalar) in plain.enumerated() {
            if scalar == "ー" {
                if followsNumber || (index == 0 && plain[1].isASCIIDigit) { scalars[index] = "−" }
            } else {
                if followsNumber && !followsDash && (scalar == "、" || scalar == "。") {
                    scalars[index] = scalar == "、" ? "，" : "．"
                }
                followsNumber =
                    scalar.isASCIILetter || scalar.isASCIIDigit || "()*+/<=>".unicodeScalars.contains(scalar)
            }
            followsDash = scalar == "ー"
        }
        return String(scalars: scalars)
    }
}
