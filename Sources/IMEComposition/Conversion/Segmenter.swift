import IMEIO

/// Cuts a reading into the cheapest run of words. The costs favour few, long words; there is no grammar in them.
struct Segmenter {
    let converter: any Converter

    private static let longestWord = 24

    static func isParticle(_ reading: String) -> Bool {
        ["の", "と", "が", "は", "を", "に", "で", "へ", "も"].contains(reading)
    }

    /// The segments' lengths in characters.
    func lengths(in reading: String) -> [Int] {
        let scalars = Array(reading.unicodeScalars)
        guard scalars.count > 1, converter.candidates(for: reading.readingKey).isEmpty else { return [scalars.count] }
        var best = [(cost: 0, length: 0)] + repeatElement((cost: Int.max, length: 0), count: scalars.count)
        for start in scalars.indices where best[start].cost < .max && (start == 0 || Self.canStartWord(scalars[start]))
        {
            for end in start + 1...min(start + Self.longestWord, scalars.count) {
                let cost = best[start].cost + cost(of: scalars[start..<end], isFirst: start == 0)
                if cost < best[end].cost { best[end] = (cost, end - start) }
            }
        }
        var (lengths, end) = ([Int](), scalars.count)
        while end > 0 {
            let length = best[end].cost < .max ? best[end].length : end
            lengths.append(length)
            end -= length
        }
        return lengths.reversed()
    }

    private static func canStartWord(_ scalar: Unicode.Scalar) -> Bool {
        !"ぁぃぅぇぉゃゅょゎっんー".unicodeScalars.contains(scalar)
    }

    private func cost(of scalars: ArraySlice<Unicode.Scalar>, isFirst: Bool) -> Int {
        let word = String(scalars: scalars)
        if !isFirst && Self.isParticle(word) { return 10 }
        if !converter.candidates(for: word.readingKey).isEmpty {
            return scalars.count > 2 ? 10 : scalars.count == 2 ? 14 : 26
        }
        // These kana are rare outside loanwords, which dictionaries often lack and which are rightly left whole.
        let looksForeign = scalars.contains { "ーぁぃぅぇぉゔ".unicodeScalars.contains($0) }
        return looksForeign ? 20 + scalars.count : 18 + 4 * scalars.count
    }
}
