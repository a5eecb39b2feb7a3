/// Writes a text's numbers the other way: 北十二条 and 北12条.
enum Numerals {
    static let digits = "〇一二三四五六七八九"
    static let units = "十百千"

    private static let kanjiDigits = Glyph.list(digits)
    private static let kanjiUnits = Glyph.list(units)
    /// Longer runs of kanji are no number that a name would hold.
    private static let longestRun = 8

    @inline(__always)
    static func isNumeral(_ glyph: Glyph) -> Bool {
        switch glyph.plainScalar {
        case "〇", "一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "百", "千": true
        default: false
        }
    }

    /// 千 alone stays, since 千葉 is far commoner than 千円.
    static func asDigits(_ glyphs: [Glyph]) -> [Glyph] {
        replacingRuns(of: isNumeral, in: glyphs) { range in
            guard range.count <= longestRun, glyphs[range] != ["千"] else { return nil }
            var total = 0
            var pending = ""
            for glyph in glyphs[range] {
                if let unit = kanjiUnits.firstIndex(of: glyph) {
                    total += (Int(pending) ?? 1) * [10, 100, 1000][unit]
                    pending = ""
                } else if let digit = kanjiDigits.firstIndex(of: glyph) {
                    pending += String(digit)
                }
            }
            return Glyph.list(total == 0 ? pending : String(total + (Int(pending) ?? 0)))
        }
    }

    /// Only numbers up to 9999 in Japanese text, so not a model number.
    static func asKanji(_ glyphs: [Glyph]) -> [Glyph] {
        replacingRuns(of: \.isDigit, in: glyphs) { range in
            let neighbours = glyphs[..<range.lowerBound].suffix(1) + glyphs[range.upperBound...].prefix(2)
            guard range.count <= 4, glyphs[range.lowerBound] != "0", neighbours.contains(where: \.isKanji) else {
                return nil
            }
            return range.flatMap { index -> [Glyph] in
                let digit = Int(glyphs[index].plain - 0x30)
                let place = range.upperBound - index - 1
                guard digit > 0 else { return [] }
                return (digit > 1 || place == 0 ? [kanjiDigits[digit]] : [])
                    + (place > 0 ? [kanjiUnits[place - 1]] : [])
            }
        }
    }

    private static func replacingRuns(
        of belongs: (Glyph) -> Bool, in glyphs: [Glyph], with replacement: (Range<Int>) -> [Glyph]?
    ) -> [Glyph] {
        var result = [Glyph]()
        var index = 0
        while let start = glyphs[index...].firstIndex(where: belongs) {
            let end = glyphs[start...].firstIndex { !belongs($0) } ?? glyphs.count
            result += glyphs[index..<start]
            result += replacement(start..<end) ?? Array(glyphs[start..<end])
            index = end
        }
        return result + glyphs[index...]
    }
}
