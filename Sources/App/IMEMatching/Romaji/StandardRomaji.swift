extension RomajiTable {
    /// The spellings that Debian's Mozc 2.28 accepts. ICU's stock `Latin-Hiragana` is a romanisation, not an IME:
    /// it reads `si` as せぃ.
    package static let standardRules = syllables + glides + doubledConsonants + irregularRules

    /// The standard rules and `tch`, which Hepburn writes and later versions of Mozc read. It needs no ICU.
    package static let tolerant = RomajiTable(lookingUp: standardRules + [Rule("tch", "っ", pending: "ch")])

    /// The standard rules, without ICU.
    package static let plain = RomajiTable(lookingUp: standardRules)

    private init(lookingUp rules: [Rule]) {
        let byKeys = Dictionary(rules.map { ($0.keys, $0) }) { $1 }
        self.init(rules: rules) { byKeys[$0] }
    }

    private static let vowels = ["a", "i", "u", "e", "o"]

    /// Each consonant's kana in the order a, i, u, e, o. A dash is a gap.
    private static var syllables: [Rule] {
        let rows: KeyValuePairs<String, String> = [
            "": "あ い う え お", "k": "か き く け こ", "s": "さ し す せ そ", "t": "た ち つ て と", "n": "な に ぬ ね の",
            "h": "は ひ ふ へ ほ", "m": "ま み む め も", "y": "や - ゆ いぇ よ", "r": "ら り る れ ろ", "w": "わ うぃ う うぇ を",
            "g": "が ぎ ぐ げ ご", "z": "ざ じ ず ぜ ぞ", "d": "だ ぢ づ で ど", "b": "ば び ぶ べ ぼ", "p": "ぱ ぴ ぷ ぺ ぽ",
            "sh": "しゃ し しゅ しぇ しょ", "ch": "ちゃ ち ちゅ ちぇ ちょ", "j": "じゃ じ じゅ じぇ じょ", "ts": "つぁ つぃ つ つぇ つぉ",
            "f": "ふぁ ふぃ ふ ふぇ ふぉ", "v": "ゔぁ ゔぃ ゔ ゔぇ ゔぉ", "c": "か し く せ こ", "q": "くぁ くぃ く くぇ くぉ",
            "wh": "うぁ うぃ う うぇ うぉ", "hw": "ふぁ ふぃ - ふぇ ふぉ", "fy": "ふゃ - ふゅ - ふょ", "wy": "- ゐ - ゑ -",
            "x": "ぁ ぃ ぅ ぇ ぉ", "l": "ぁ ぃ ぅ ぇ ぉ", "xy": "ゃ ぃ ゅ ぇ ょ", "ly": "ゃ ぃ ゅ ぇ ょ",
            "xk": "ヵ - - ヶ -", "lk": "ヵ - - ヶ -",
        ]
        return rows.flatMap { consonant, kana in
            zip(vowels, kana.split(separator: " ")).filter { $1 != "-" }.map { Rule(consonant + $0, String($1)) }
        }
    }

    /// One kana followed by a small one, as in `kya` and `twu`.
    private static var glides: [Rule] {
        let withSmallY: KeyValuePairs<String, String> = [
            "ky": "き", "sy": "し", "ty": "ち", "cy": "ち", "ny": "に", "hy": "ひ", "my": "み", "ry": "り", "gy": "ぎ",
            "zy": "じ", "jy": "じ", "dy": "ぢ", "by": "び", "py": "ぴ", "vy": "ゔ", "th": "て", "dh": "で",
        ]
        let withSmallVowel: KeyValuePairs<String, String> = [
            "kw": "く", "gw": "ぐ", "sw": "す", "zw": "ず", "tw": "と", "dw": "ど",
        ]
        return [(withSmallY, "ゃぃゅぇょ"), (withSmallVowel, "ぁぃぅぇぉ")].flatMap { starts, smallKana in
            starts.flatMap { keys, kana in zip(vowels, smallKana).map { Rule(keys + $0, kana + String($1)) } }
        }
    }

    private static var doubledConsonants: [Rule] {
        "bcdfghjklmpqrstvwxyz".map { Rule("\($0)\($0)", "っ", pending: String($0)) }
            + [Rule("www", "w", pending: "ww")]
    }

    private static var irregularRules: [Rule] {
        let rules: KeyValuePairs<String, String> = [
            "nn": "ん", "n": "ん", "n'": "ん", "xn": "ん", "xtu": "っ", "ltu": "っ", "xtsu": "っ", "ltsu": "っ",
            "xwa": "ゎ", "lwa": "ゎ", "hwyu": "ふゅ", "t'i": "てぃ", "t'u": "とぅ", "t'yu": "てゅ", "d'i": "でぃ",
            "d'u": "どぅ", "d'yu": "でゅ",
            "-": "ー", "~": "〜", ".": "。", ",": "、", "/": "・", "[": "「", "]": "」",
            "z-": "〜", "z.": "…", "z,": "‥", "z/": "・", "z[": "『", "z]": "』", "zh": "←", "zj": "↓", "zk": "↑",
            "zl": "→",
        ]
        return rules.map { Rule($0, $1) }
    }
}
