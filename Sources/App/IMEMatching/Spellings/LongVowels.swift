/// Follows a text a glyph at a time, and tells which of them only lengthen the vowel before: the う of とう, or ー.
/// Romaji often leaves those out, as `tokyo` does.
struct LongVowels {
    /// The plain kana of each vowel, the vowel first.
    static let rows = "あかさたなはまやらわ いきしちにひみりゐ うくすつぬふむゆる えけせてねへめれゑ おこそとのほもよろを"

    /// By plain kana. Nil for ん.
    private static let vowels: LookupTable<Glyph?> = {
        var vowels = [Glyph?](repeating: nil, count: 0x56)
        for row in rows.split(separator: " ").map({ Glyph.list(String($0)) }) {
            for kana in row { vowels[Int(kana.plain - 0x3041)] = row[0] }
        }
        return LookupTable(vowels)
    }()
    private static var u: Glyph { Glyph(bits: 0x3046 << 3) }
    private static var o: Glyph { Glyph(bits: 0x304A << 3) }

    private var vowel: Glyph?

    @inline(__always)
    mutating func lengthens(_ glyph: Glyph) -> Bool {
        if let vowel,
            glyph.plain == 0x30FC || glyph.sounds(like: vowel) || (vowel == Self.o && glyph.sounds(like: Self.u))
        {
            return true
        }
        vowel = Self.vowels[glyph.plain &- 0x3041] ?? nil
        return false
    }

    /// Romaji writes ああ, いい and ええ in full, so `ojisan` is not おじいさん.
    @inline(__always)
    static func mayBeLeftOut(_ glyph: Glyph) -> Bool {
        glyph.plain == 0x30FC || glyph.sounds(like: u) || glyph.sounds(like: o)
    }

    static func isVowel(_ glyph: Glyph) -> Bool { glyph.plain &- 0x3041 < 10 }

    static func shortened(_ glyphs: ArraySlice<Glyph>) -> [Glyph] {
        var vowels = LongVowels()
        return glyphs.filter { !vowels.lengthens($0) }
    }
}
