import IMEMatching

/// Numbers as people say them: 60 is ろくじゅう, and 1 before 本 is いっぽん.
enum SpokenNumber {
    private static let digits = ["ぜろ", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう"]
    private static let units = ["", "じゅう", "ひゃく", "せん"]
    private static let myriads = ["", "まん", "おく"]

    /// Where the numbers are, each with its thousands' commas and its decimals.
    static func ranges(in text: [Unicode.Scalar]) -> [Range<Int>] {
        func digitCount(from start: Int) -> Int { text[start...].prefix(while: \.isDigitOfEitherWidth).count }
        var ranges: [Range<Int>] = []
        var end = 0
        while let start = text[end...].firstIndex(where: \.isDigitOfEitherWidth) {
            end = start + digitCount(from: start)
            while end < text.count, text[end].halfWidthASCII == ",", digitCount(from: end + 1) == 3 { end += 4 }
            if end < text.count, text[end].halfWidthASCII == ".", digitCount(from: end + 1) > 0 {
                end += 1 + digitCount(from: end + 1)
            }
            ranges.append(start..<end)
        }
        return ranges
    }

    /// `written` is in ASCII, such as `1,200` or `2.5`.
    static func reading(of written: String) -> String {
        let parts = written.split(separator: ".").map { $0.compactMap(\.wholeNumberValue) }
        guard parts.count > 1 else { return whole(parts[0]) }
        return joining(parts[0] == [0] ? "れい" : whole(parts[0]), "てん") + parts[1].map { digits[$0] }.joined()
    }

    /// A number's sound runs into that of its counter.
    static func joining(_ number: String, _ counter: String) -> String {
        func starts(withOneOf kana: String) -> Bool { counter.first.map(kana.contains) ?? false }
        func ends(inOneOf endings: [String]) -> Bool { endings.contains(where: number.hasSuffix) }
        let doubled = number.dropLast() + "っ"
        let doublesBeforeAll = ends(inOneOf: ["いち", "はち", "じゅう"])
        let doubles = doublesBeforeAll || ends(inOneOf: ["ろく", "ゃく"])
        if doubles && starts(withOneOf: "はひふへほ") { return doubled + counter.shiftingFirstKana(by: 2) }
        if doubles && starts(withOneOf: "かきくけこ") { return doubled + counter }
        if doublesBeforeAll && starts(withOneOf: "さしすせそたちつてと") { return doubled + counter }
        if number.hasSuffix("ん") && counter == "ふん" { return number + "ぷん" }
        if ends(inOneOf: ["さん", "せん", "ぜん", "まん"]), ["ひゃく", "せん", "ほん", "ひき", "はい"].contains(counter) {
            return number + counter.shiftingFirstKana(by: 1)
        }
        if number.hasSuffix("よん"), ["じ", "じかん", "ねん", "にん", "えん"].contains(counter) {
            return number.dropLast() + counter
        }
        if number.hasSuffix("きゅう"), ["じ", "じかん"].contains(counter) { return number.dropLast(3) + "く" + counter }
        return number + counter
    }

    /// A code, such as 007, is read a digit at a time.
    private static func whole(_ figures: [Int]) -> String {
        guard figures[0] != 0, figures.count <= 4 * myriads.count else { return figures.map { digits[$0] }.joined() }
        var reading = ""
        var myriad = ""
        for (index, figure) in figures.enumerated() {
            let place = figures.count - 1 - index
            let unit = units[place % 4]
            if figure > 0 { myriad += figure == 1 && !unit.isEmpty ? unit : joining(digits[figure], unit) }
            guard place.isMultiple(of: 4), !myriad.isEmpty else { continue }
            reading += myriad + myriads[place / 4]
            myriad = ""
        }
        return reading
    }
}

extension Unicode.Scalar {
    var isDigitOfEitherWidth: Bool { halfWidthASCII.isASCIIDigit }
}

extension String {
    /// がわ for かわ. Nil if the first kana has no voiced form.
    var voicingFirstKana: String? {
        guard let first = unicodeScalars.first, "かきくけこさしすせそたちつてとはひふへほ".unicodeScalars.contains(first) else {
            return nil
        }
        return shiftingFirstKana(by: 1)
    }

    /// In Unicode a kana's voiced form comes next after it, and ぱ next after ば.
    fileprivate func shiftingFirstKana(by offset: UInt32) -> String {
        let first = unicodeScalars.prefix(1).compactMap { Unicode.Scalar($0.value + offset) }
        return String(scalars: first + unicodeScalars.dropFirst())
    }
}
