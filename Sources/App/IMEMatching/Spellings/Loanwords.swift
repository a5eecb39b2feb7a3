/// A katakana word is written with a final ー or without: サーバー and サーバ.
enum Loanwords {
    /// In shorter words the mark tells words apart, as in カレー and カレ.
    static let shortestStem = 3

    /// The katakana words of a name, without any final ー.
    static func stems(in name: String) -> [[Glyph]] {
        name.normalisedForFolding.unicodeScalars.split { !$0.isKatakana && $0 != "ー" }.compactMap { word in
            var stem = word.map { Glyph(folded: $0.folded) }
            if stem.last == "ー" { stem.removeLast() }
            return stem.count >= shortestStem && stem.last != "ん" && stem.last != "ー" ? stem : nil
        }
    }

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
