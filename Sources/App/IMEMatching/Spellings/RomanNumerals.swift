/// Writes Roman numerals as digits: 数学2 for 数学Ⅱ or 数学II. It reads the text itself, since folding makes Ⅱ a plain ii.
enum RomanNumerals {
    /// From 1 to 39, folded.
    static let all = Array(
        ["", "x", "xx", "xxx"].flatMap { tens in
            ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"].map { tens + $0 }
        }.dropFirst())

    /// Nil if the text has none.
    static func asDigits(_ text: String) -> String? {
        guard text.unicodeScalars.contains(where: { isSign($0) || isCapital($0) }) else { return nil }
        var result = ""
        var hasNumeral = false
        var rest = Array(text.unicodeScalars)[...]
        while let first = rest.first {
            let run = isSign(first) ? rest.prefix(while: isSign) : rest.prefix(while: isLetter)
            let part = run.isEmpty ? rest.prefix(1) : run
            let number = number(writtenAs: part, startsText: result.isEmpty)
            result += number.map(String.init) ?? String(scalars: part)
            hasNumeral = hasNumeral || number != nil
            rest.removeFirst(part.count)
        }
        return hasNumeral ? result : nil
    }

    /// One capital at the start is a letter, as in X線.
    private static func number(writtenAs run: ArraySlice<Unicode.Scalar>, startsText: Bool) -> Int? {
        let isInCapitals = run.allSatisfy(isCapital) && (run.count > 1 || !startsText)
        guard isInCapitals || run.allSatisfy(isSign) else { return nil }
        return all.firstIndex(of: String(scalars: run).folded).map { $0 + 1 }
    }

    /// Ⅰ to Ⅻ, large or small.
    private static func isSign(_ scalar: Unicode.Scalar) -> Bool { (0x2170...0x217B).contains(scalar.value | 0x10) }

    private static func isCapital(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "I", "V", "X", "Ｉ", "Ｖ", "Ｘ": true
        default: false
        }
    }

    private static func isLetter(_ scalar: Unicode.Scalar) -> Bool {
        scalar.halfWidthASCII.isASCIILetter || ("À"..."ſ").contains(scalar)
    }
}
