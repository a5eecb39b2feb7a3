/// One word of a query, as every spelling that it could be on its way to. For りんｇ those are りんg itself,
/// りんが, りんぎ, and so on.
struct TypedWord {
    /// What is known of how the word was typed, beyond its glyphs.
    struct Typing {
        let pending: PendingLetters
        /// Whether its last kana may still be toggled along its row.
        let mayToggle: Bool
        /// A capital is no pending letter.
        let hasCapitalAfterKana: Bool
    }

    /// The typed form comes first, and is the only one for most words.
    private(set) var forms: [WordForm]

    /// `inDigits` is the word with its Roman numerals as digits.
    init(_ typed: [Glyph], inDigits: [Glyph]?, typing: Typing) {
        let form = Self.typed(typed, typing: typing)
        forms = [form]
        add(Self.respelled(form))
        if let inDigits, inDigits != typed {
            add(Self.respelled(Self.typed(inDigits, typing: typing), keepsUnchanged: true))
        }
        if typed.contains(where: \.isLongMark) { add(Self.contracted(form)) }
        add(Self.romaji(typed))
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

    private mutating func add(_ form: WordForm) {
        if !form.spellings.isEmpty { forms.append(form) }
    }

    private static func typed(_ typed: [Glyph], typing: Typing) -> WordForm {
        // The ｊ of しんｊ is on its way to kana. It is no Latin word that follows しん.
        let interleaves = typed.indices.contains { index in
            typed[...].leavesKana(at: index)
                && (typing.hasCapitalAfterKana
                    || typing.pending.endings(for: typed[index...].prefix { !$0.isKana }).isEmpty)
        }
        var form = WordForm(.typed, interleaves: interleaves)
        form.add(typed[...], bestTier: .exact)
        form.addEndings(of: typed, pending: typing.pending)
        if typing.mayToggle, let later = typed.last.flatMap({ laterToggles[$0] }) {
            for kana in later { form.add(typed.dropLast(), [kana], bestTier: .loosePrefix) }
        }
        return form
    }

    private static func contracted(_ typed: WordForm) -> WordForm {
        var form = WordForm(.contracted)
        for (index, spelling) in typed.spellings.enumerated() {
            let glyphs = Array(typed[spelling])
            if index > 0, glyphs.last.map(Respelling.isTooBroad) == true { continue }
            guard let contracted = Loanwords.contracted(Respelling.respelled(glyphs), isTyped: true) else { continue }
            form.add(contracted[...], bestTier: spelling.bestTier, maySplit: false)
        }
        return form
    }

    private static func respelled(_ typed: WordForm, keepsUnchanged: Bool = false) -> WordForm {
        var form = WordForm(.respelled, interleaves: typed.interleaves)
        for (index, spelling) in typed.spellings.enumerated() {
            let slice = typed[spelling]
            // A row holds its numbers all one way or all the other, so a text that mixes them must choose.
            let mixesNumbers = slice.contains(where: \.isDigit) && slice.contains(where: Numerals.isNumeral)
            guard keepsUnchanged || mixesNumbers || Respelling.mayChange(slice) else { continue }
            if index > 0, slice.last.map(Respelling.isTooBroad) == true { continue }
            let glyphs = Array(slice)
            let respelled = Respelling.respelled(glyphs)
            for other in mixesNumbers ? [respelled, Respelling.respelled(Numerals.asDigits(glyphs))] : [respelled]
            where (keepsUnchanged || other != glyphs) && !other.isEmpty {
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
