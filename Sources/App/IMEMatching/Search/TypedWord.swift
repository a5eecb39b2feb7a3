/// One word of a query, as every spelling that it could be on its way to. For りんｇ those are りんg itself,
/// りんが, りんぎ, and so on.
struct TypedWord {
    /// The typed form comes first, and is the only one for most words.
    private(set) var forms: [WordForm]

    init(_ typed: [Glyph], pending: PendingLetters, allowsToggle: Bool) {
        var form = WordForm(.typed)
        form.add(typed[...], bestTier: .exact)
        form.addEndings(of: typed, pending: pending)
        if allowsToggle, let later = typed.last.flatMap({ Self.laterToggles[$0] }) {
            for kana in later { form.add(typed.dropLast(), [kana], bestTier: .loosePrefix) }
        }
        forms = [form]
        for other in [Self.respelled(form), Self.romaji(typed)] where !other.spellings.isEmpty { forms.append(other) }
    }

    /// Nil if the row does not match.
    @inline(__always)
    func tier(in row: RowTexts.Row) -> Tier? {
        var best: Tier?
        for index in forms.indices where best ?? .respelled > .loose { best.improve(to: forms[index].tier(in: row)) }
        return best
    }

    /// Whether every row that matches `other` matches this word: each of its spellings extends one of ours.
    func covers(_ other: TypedWord) -> Bool {
        other.forms.allSatisfy { longer in
            longer.spellings.allSatisfy { spelling in forms.contains { $0.covers(spelling, of: longer) } }
        }
    }

    private static let laterToggles = Dictionary(
        uniqueKeysWithValues: KanaKeypad.toggleRows.map { $0.map(Glyph.init(folded:)) }.flatMap { row in
            row.indices.map { (row[$0], Array(row[($0 + 1)...])) }
        })

    private static func respelled(_ typed: WordForm) -> WordForm {
        var form = WordForm(.respelled)
        for (index, spelling) in typed.spellings.enumerated() {
            let slice = typed[spelling]
            // A row holds its numbers all one way or all the other, so a text that mixes them must choose.
            let mixesNumbers = slice.contains(where: \.isDigit) && slice.contains(where: Numerals.isNumeral)
            guard mixesNumbers || Respelling.mayChange(slice) else { continue }
            if index > 0, slice.last.map(Respelling.isTooBroad) == true { continue }
            let glyphs = Array(slice)
            let respelled = Respelling.respelled(glyphs)
            for other in mixesNumbers ? [respelled, Respelling.respelled(Numerals.asDigits(glyphs))] : [respelled]
            where other != glyphs && !other.isEmpty {
                form.add(other[...], bestTier: spelling.bestTier)
            }
            for ending in Respelling.otherEndings(of: glyphs) {
                form.add(respelled.dropLast(), [ending], bestTier: .prefix, maySplit: glyphs.last == "ゔ")
            }
        }
        return form
    }

    private static func romaji(_ typed: [Glyph]) -> WordForm {
        var form = WordForm(.romaji)
        for reading in RomajiWithIMEOff.readings(of: typed) {
            var read = WordForm(.typed)
            read.add(reading[...], bestTier: .exact)
            read.addEndings(of: reading, pending: .standard)
            for (index, spelling) in read.spellings.enumerated() {
                let glyphs = Array(read[spelling])
                guard glyphs.allSatisfy({ $0.isKana || $0.isDigit }) else { continue }
                let staysAsItIs = index > 0 && glyphs.last.map(Respelling.isTooBroad) == true
                let respelled = staysAsItIs ? glyphs : Respelling.respelled(glyphs)
                guard !respelled.isEmpty else { continue }
                form.add(respelled[...], bestTier: spelling.bestTier, maySplit: false)
                for ending in Respelling.otherEndings(of: glyphs) {
                    form.add(respelled.dropLast(), [ending], bestTier: .prefix, maySplit: false)
                }
            }
        }
        return form
    }
}
