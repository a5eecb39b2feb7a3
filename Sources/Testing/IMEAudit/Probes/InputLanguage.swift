import IMEPolicy

/// Whose IME types the probes, and the words that it types.
package enum InputLanguage: String, CaseIterable, Sendable {
    case japanese = "ja"
    /// The two-set keyboard. Each syllable is a composition of its own.
    case korean = "ko"
    case pinyin = "zh"

    /// Whether Enter, Escape, Space, Tab and the arrows commit, and then reach the app as ordinary keys.
    package var passesKeysOn: Bool { self == .korean }

    var shortest: ProbeWord {
        switch self {
        case .japanese: ProbeWord("a:あ")
        case .korean: ProbeWord("r:ㄱ k:가")
        case .pinyin: ProbeWord("a:a", candidate: "啊")
        }
    }

    /// A word of several keys, with what a page that tidies its text trips over: pending letters, a consonant that
    /// moves on to the next syllable, or a space.
    package var ordinary: ProbeWord {
        switch self {
        case .japanese: ProbeWord("k:ｋ a:か s:かｓ a:かさ")
        case .korean: ProbeWord("t:ㅅ j:서 d:성 n:서|우 f:울")
        case .pinyin: ProbeWord("b:b e:b_e i:bei j:bei_j i:bei_ji n:bei_jin g:bei_jing", candidate: "北京")
        }
    }

    /// Words that most searches find something for. Latin ones are composed, as Android does.
    var common: [ProbeWord] {
        let own =
            switch self {
            case .japanese: [ProbeWord("n:ｎ o:の"), ProbeWord("s:ｓ u:す r:すｒ u:する")]
            case .korean: [ProbeWord("d:ㅇ l:이"), ProbeWord("e:ㄷ k:다")]
            case .pinyin: [ProbeWord("d:d e:de", candidate: "的"), ProbeWord("y:y i:yi", candidate: "一")]
            }
        return own + [ProbeWord("i:i n:in"), ProbeWord("c:c o:co n:con")]
    }

    /// A word that is converted, and whose next key then commits it. Nil where no IME does that.
    var typedOnAfterConversion: ProbeWord? {
        self == .japanese ? ProbeWord("k:ｋ a:か Space:蚊 k:蚊|ｋ a:か") : nil
    }

    /// Nil where digits are never marked.
    var digits: ProbeWord? {
        self == .japanese ? ProbeWord("1:１ 0:１０ 0:１００ 0:１０００ 1:１０００１") : nil
    }

    /// What the IME marks for `#` and `@`, if it marks them.
    func marking(_ symbol: String) -> String? { self == .japanese ? ["#": "＃", "@": "＠"][symbol] : nil }

    /// A sentence of over 140 characters, a phrase at a time, since every key would take too long.
    var long: ProbeWord {
        let phrases: [(keys: String, typed: String, converted: String)] =
            switch self {
            case .japanese:
                [("kyouha", "きょうは", "今日は"), ("toshokannde", "としょかんで", "図書館で"), ("zasshiwoyomu", "ざっしをよむ", "雑誌を読む")]
            case .korean:
                [("dhsmfdms", "오늘은", "오늘은"), ("ehtjrhksdptj", "도서관에서", "도서관에서"), ("cordmfdlfrsmsek", "책을읽는다", "책을읽는다")]
            case .pinyin: [("jintian", "jin tian ", "今天"), ("wozai", "wo zai ", "我在"), ("kanshu", "kan shu ", "看书")]
            }
        // Steps grow with the text: limits lie close together only among short lengths.
        let steps = phrases.map { [$0] } + [1, 1, 2, 3, 4].map { Array(repeatElement(phrases, count: $0).joined()) }
        var marked = ""
        var strokes: [ProbeWord.Stroke] = []
        for step in steps {
            let text = marked + step.map(\.typed).joined()
            marked = self == .korean ? String(text.suffix(1)) : text
            strokes.append(
                .init(
                    key: step.map(\.keys).joined(), commits: String(text.dropLast(marked.count)), marked: marked.trimmed
                ))
        }
        let converted = steps.joined().map(\.converted).joined()
        return switch self {
        case .japanese: ProbeWord(strokes: strokes + [.init(key: "Space", marked: converted)])
        case .korean: ProbeWord(strokes: strokes)
        case .pinyin: ProbeWord(strokes: strokes, candidate: converted)
        }
    }
}
