import IMEIO

/// Cuts a reading into the cheapest run of words. The costs favour few, long words; there is no grammar in them.
struct Segmenter {
    let converter: any Converter

    private static let longestWord = 24
    /// These are rare outside loanwords, which dictionaries often lack and which are rightly left whole.
    private static let foreignKana = Array("ーぁぃぅぇぉゔ".unicodeScalars)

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
            var (mayBeKnown, looksForeign) = (true, false)
            for end in start + 1...min(start + Self.longestWord, scalars.count) {
                let word = mayBeKnown ? String(scalars: scalars[start..<end]).readingKey : ""
                mayBeKnown = mayBeKnown && converter.hasWords(startingWith: word)
                looksForeign = looksForeign || Self.foreignKana.contains(scalars[end - 1])
                let isKnown = mayBeKnown && !converter.candidates(for: word).isEmpty
                let isParticle = start > 0 && end == start + 1 && Self.isParticle(word)
                let cost =
                    best[start].cost
                    + (isParticle ? 10 : Self.cost(length: end - start, isKnown: isKnown, looksForeign: looksForeign))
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

    private static func cost(length: Int, isKnown: Bool, looksForeign: Bool) -> Int {
        if isKnown { return length > 2 ? 10 : length == 2 ? 14 : 26 }
        return looksForeign ? 20 + length : 18 + 4 * length
    }
}
