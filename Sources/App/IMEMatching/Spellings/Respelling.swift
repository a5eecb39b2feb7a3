/// One spelling for the many that mean the same: 山﨑 becomes 山崎, ヴァ ば, 霞ヶ関 霞が関, and まる☆まる まるまる.
/// Rows and texts are both respelled, so they meet whichever of them is unusual.
enum Respelling {
    /// Each word is a kana and those that are read as it. Small ヶ and ヵ are never anything but が or か.
    static let sameSounds = "じぢ ずづ いゐ えゑ おを がゖゕ"
    /// ゔ before each of the first kana is the second, and otherwise ぶ.
    static let afterVu = "ぁば ぃび ぇべ ぉぼ ぅぶ"
    /// Each word is a kanji, and what it stands for in brackets. ㈱ folds to (株).
    static let companies = "株株式会社 有有限会社 同合同会社 医医療法人"
    /// Punctuation, shapes and emoji.
    static let symbols: [ClosedRange<UInt32>] = [
        0x21...0x2F, 0x3A...0x40, 0x5B...0x60, 0x7B...0xBF, 0xD7...0xD7, 0x2010...0x2BFF, 0x3001...0x3004,
        0x3008...0x3020, 0x3030...0x3030, 0x303D...0x303D, 0x3099...0x309A, 0x30A0...0x30A0, 0x1F000...0x1FAFF,
    ]

    /// Quick, and true of whatever `respelled` would change.
    @inline(__always)
    static func mayChange(_ glyphs: ArraySlice<Glyph>) -> Bool {
        // ー changes only where no kana precedes it, and か and け only after a kanji or the like.
        var followsOther = glyphs.first?.plain == 0x30FC
        for glyph in glyphs {
            if changeable[glyph.bits] ?? true { return true }
            if followsOther && (glyph.plain == 0x304B || glyph.plain == 0x3051 || glyph.plain == 0x30FC) { return true }
            followsOther = !glyph.isKana
        }
        return false
    }

    static func respelled(_ glyphs: [Glyph]) -> [Glyph] {
        var result: [Glyph] = []
        var index = 0
        while index < glyphs.count {
            let glyph = glyphs[index]
            let previous = index > 0 ? glyphs[index - 1] : " "
            let next = index + 1 < glyphs.count ? glyphs[index + 1] : nil
            index += 1
            if glyph == "(", glyphs.dropFirst(index + 1).first == ")", let name = next.flatMap({ companyNames[$0] }) {
                result += name
                index += 2
            } else if glyph == "ゔ" {
                let joined = next.flatMap { vuSounds[$0] }
                result.append(joined ?? (next == "ゅ" ? "び" : "ぶ"))
                if joined != nil { index += 1 }
            } else if standsForGa(glyph, after: previous) && next?.isKanji == true {
                result.append("が")
            } else if previous.isKana && (glyph == "~" || glyph == "-" || glyph == "ー") {
                result.append("ー")
            } else if !isSymbol(glyph) || carriesMeaning(glyph, after: previous, before: next) {
                result.append(standardForms[glyph] ?? glyph)
            }
        }
        return result
    }

    /// What a text's last glyph may yet turn out to be, once more is typed: ば for ゔ, and が for the ケ of 茅ケ.
    static func otherEndings(of glyphs: [Glyph]) -> [Glyph] {
        guard let last = glyphs.last else { return [] }
        if last == "ゔ" { return ["ば", "び", "べ", "ぼ"] }
        return last == "け" && standsForGa(last, after: glyphs.dropLast().last ?? " ") ? ["が"] : []
    }

    /// Whether respelling what pending letters may become would find far too much. ｚ may become an arrow, and dropping
    /// that would leave the stem to match alone. ｗ may become を, which would find every お.
    static func isTooBroad(ending: Glyph) -> Bool { !ending.isKana || (0x3090...0x3092).contains(ending.plain) }

    private static func isSymbol(_ glyph: Glyph) -> Bool {
        glyph.plain == 0x30FC || (!glyph.isKana && symbols.contains { $0.contains(glyph.plain) })
    }

    /// Before a kanji, as in 茅ケ崎 and 三か月.
    private static func standsForGa(_ glyph: Glyph, after previous: Glyph) -> Bool {
        let isNumber = previous.isDigit || Numerals.isNumeral(previous)
        return glyph == "け" ? isNumber || previous.isKanji : glyph == "か" && isNumber
    }

    /// 1.5 is not 15, and C++ is not C#.
    private static func carriesMeaning(_ symbol: Glyph, after previous: Glyph, before next: Glyph?) -> Bool {
        (previous.isDigit && next?.isDigit != false)
            || ((symbol == "+" || symbol == "#") && (previous.isLetter || previous == "+"))
    }

    private static let standardForms = Dictionary(
        uniqueKeysWithValues: words(sameSounds + " " + variantKanji).flatMap { word in
            word.dropFirst().map { ($0, word[0]) }
        })
    private static let vuSounds = Dictionary(uniqueKeysWithValues: words(afterVu).map { ($0[0], $0[1]) })
    private static let companyNames = Dictionary(
        uniqueKeysWithValues: words(companies).map { ($0[0], $0.dropFirst()) })

    /// By the bits of each glyph of the Basic Multilingual Plane.
    private static let changeable: LookupTable<Bool> = {
        var changeable = [Bool](repeating: false, count: 0x10000 << 3)
        let bits = symbols.joined().flatMap { [$0 << 3, $0 << 3 | 1] } + (standardForms.keys + ["ゔ", "-"]).map(\.bits)
        for bits in bits where bits < changeable.count { changeable[Int(bits)] = true }
        return LookupTable(changeable)
    }()

    private static func words(_ text: String) -> [[Glyph]] {
        text.unicodeScalars.split(whereSeparator: \.isWordGap).map { $0.map(Glyph.init(folded:)) }
    }
}
