/// A katakana word is written with a final ー or without: サーバー and サーバ. A long one may lose those inside it too:
/// インターフェース and インタフェース.
enum Loanwords {
    /// In shorter words the mark tells words apart, as in カレー and カレ.
    static let shortestStem = 3
    /// Likewise for a mark inside a word, as in スケール and スケル.
    static let shortestLongWord = 5

    /// The katakana words of a text.
    static func words(in text: String) -> [[Glyph]] {
        text.normalisedForFolding.unicodeScalars.split { !$0.isKatakana && $0 != "ー" }.map { word in
            word.map { Glyph(folded: $0.folded) }
        }
    }

    static func isLong(_ word: [Glyph]) -> Bool { word.count >= shortestLongWord }

    static func hasLongWord(_ text: String) -> Bool { words(in: text).contains(where: isLong) }

    /// Without any final ー. Nil for a word that has only one ending.
    static func stem(of word: [Glyph]) -> [Glyph]? {
        let stem = word.last == "ー" ? Array(word.dropLast()) : word
        return stem.count >= shortestStem && stem.last != "ん" && stem.last != "ー" ? stem : nil
    }

    /// Without each ー that comes after two syllables or more; nil if there is none. A typed text loses a ー at its very
    /// end only after three, or カレー would find カレンダー.
    ///
    /// Size plays no part in matching the result, so that bit tells instead which syllables lost their ー.
    static func contracted(_ glyphs: [Glyph], isTyped: Bool) -> [Glyph]? {
        var result = [Glyph]()
        var syllables = 0
        var lastSyllable = 0
        for (index, glyph) in glyphs.enumerated() {
            if glyph.isLongMark && syllables >= (isTyped && index == glyphs.count - 1 ? shortestStem : 2) {
                result[lastSyllable] = Glyph(bits: result[lastSyllable].bits | 1)
                continue
            }
            if !glyph.isKana {
                syllables = 0
            } else if !glyph.isLongMark && glyph.bits & 1 == 0 {
                syllables += 1
                lastSyllable = result.count
            }
            result.append(Glyph(bits: glyph.bits & ~1))
        }
        return result.count < glyphs.count ? result : nil
    }

    /// For a glyph of a contracted text. No match starts at one that did, or ビル would find クラフトビール.
    static func lostItsMark(_ glyph: Glyph) -> Bool { glyph.bits & 1 == 1 }

    /// With the ー after each of the stems added or taken away.
    static func otherEndings(_ glyphs: [Glyph], stems: [[Glyph]]) -> [Glyph] {
        var result = glyphs
        var index = 0
        for stem in stems {
            guard let start = result[index...].indices.first(where: { result[$0...].starts(with: stem) }) else {
                continue
            }
            index = start + stem.count
            if result[index...].first == "ー" { result.remove(at: index) } else { result.insert("ー", at: index) }
        }
        return result
    }
}
