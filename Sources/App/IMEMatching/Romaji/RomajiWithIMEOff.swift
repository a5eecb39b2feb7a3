import IMEPolicy

/// Reads a word typed with the IME off, in Hepburn or as an IME would: `shimbashi`, `sinnbasi`, `ohtani`, `shin-osaka`.
enum RomajiWithIMEOff {
    /// How many of a word's doubtful n's are tried the other way, one at a time.
    static let mostDoubts = 4

    /// Each way to read the word as kana, with any last letters still pending. None unless it is romaji.
    static func readings(of word: [Glyph]) -> [[Glyph]] {
        guard word.count <= Self.longest, word.allSatisfy({ $0.isLetter || $0.isDigit || $0 == "-" || $0 == "'" }),
            word.contains(where: { $0.isLetter && isVowel($0.plainScalar) })
        else { return [] }
        let letters = word.map { $0 == "-" ? "-" : $0.plainScalar }
        let doubts = letters.indices.dropFirst().filter { index in
            letters[index] == "n" && letters.dropFirst(index + 1).first.map { isVowel($0) || $0 == "y" } == true
        }
        // A last m may turn out to be ん, and the h of a last oh a long vowel.
        let isOpen = letters.last == "m" || letters.suffix(2) == ["o", "h"]
        let closings: [Int?] = [nil] + doubts.prefix(mostDoubts).map(Optional.some)
        let ends: [Unicode.Scalar] = isOpen ? [" ", "b"] : [" "]
        let typings = closings.flatMap { closing in ends.map { keys(for: letters, closing: closing, followedBy: $0) } }
        return typings.withoutRepeats.map { Glyph.list(RomajiTable.tolerant.transliterate($0)) }
    }

    /// In letters. No name is longer, and each reading costs a pass over the word.
    static let longest = 64

    /// What an IME would need for the same kana. The n at `closing` ends a syllable instead of starting one.
    private static func keys(for letters: [Unicode.Scalar], closing: Int?, followedBy end: Unicode.Scalar) -> String {
        var keys = ""
        var syllables = 0
        var index = 0
        while index < letters.count {
            let letter = letters[index]
            let next = letters.dropFirst(index + 1).first ?? end
            let third = letters.dropFirst(index + 2).first ?? end
            if letter == "n" && next == "n" {
                keys += "nn"
                // In `konnichi` the second n starts に. In `kinnen`, as an IME reads it, it does not.
                if closing == index + 1 || !(isVowel(third) || third == "y") { index += 1 }
            } else if (letter == "n" && (closing == index || next == "-"))
                || (letter == "m" && "bpm".unicodeScalars.contains(next))
            {
                keys += "nn"
            } else if letter == "h" && index > 0 && letters[index - 1] == "o" && !isVowel(next) && next != "y"
                && next != " "
            {
                keys += "-"
            } else if letter != "-" || (syllables == 1 && isVowel(letters[index - 1])) {
                // Later hyphens join words, as in `naka-meguro`. Where one means ー, that may be left out anyway.
                keys.unicodeScalars.append(letter)
            }
            if isVowel(letter) { syllables += 1 }
            index += 1
        }
        return keys
    }

    private static func isVowel(_ letter: Unicode.Scalar) -> Bool { "aiueo".unicodeScalars.contains(letter) }
}
