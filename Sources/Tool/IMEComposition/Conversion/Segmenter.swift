import IMEMatching
import IMEPolicy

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
            var mayBeKnown = true
            var looksForeign = false
            for end in start + 1...min(start + Self.longestWord, scalars.count) {
                let word = mayBeKnown ? String(scalars: scalars[start..<end]).readingKey : ""
                mayBeKnown = mayBeKnown && converter.hasWords(startingWith: word)
                looksForeign = looksForeign || Self.foreignKana.contains(scalars[end - 1])
                let isParticle = start > 0 && end == start + 1 && Self.isParticle(word)
                let known = isParticle ? 10 : mayBeKnown ? cost(ofKnown: word) : nil
                let unknown = looksForeign ? 22 + 2 * (end - start) : 18 + 3 * (end - start)
                let cost = best[start].cost + (known ?? unknown)
                if cost < best[end].cost { best[end] = (cost, end - start) }
            }
        }
        var lengths = [Int]()
        var end = scalars.count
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

    /// A large dictionary has a rare word for almost any two or three kana, so those are weak evidence of a boundary:
    /// りすぼん is not 栗鼠 and 盆.
    private func cost(ofKnown word: String) -> Int? {
        guard !converter.candidates(for: word).isEmpty else { return nil }
        let isEveryday = !Lexicon.words.candidates(for: word).isEmpty
        return switch word.scalarCount {
        case 1: isEveryday ? 16 : 26
        case 2: isEveryday ? 12 : 20
        case 3: isEveryday ? 10 : 14
        default: 10
        }
    }
}
