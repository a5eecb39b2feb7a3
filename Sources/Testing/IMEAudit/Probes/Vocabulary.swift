/// The words that probes type in one language. `ProbeWord` explains how their strokes are written.
struct Vocabulary {
    typealias SentencePart = (keys: String, typed: String, converted: String)

    let shortest: ProbeWord
    /// A word of several keys, with what a page that tidies its text trips over: pending letters, a consonant that
    /// moves on to the next syllable, or a space.
    let ordinary: ProbeWord
    /// Words that most searches find something for.
    let common: [ProbeWord]
    /// A short sentence, which is repeated to make a long one.
    let sentence: [SentencePart]
    /// A word that is converted, and whose next key then commits it. It is nil where no IME does that.
    var typedOnAfterConversion: ProbeWord?
    /// It is nil where digits are never marked.
    var digits: ProbeWord?
    /// What the IME marks for `#` and `@`, if it marks them.
    var markedSymbols: [String: String] = [:]

    static let japanese = Vocabulary(
        shortest: ProbeWord("a:あ"),
        ordinary: ProbeWord("k:ｋ a:か s:かｓ a:かさ"),
        common: [ProbeWord("n:ｎ o:の"), ProbeWord("s:ｓ u:す r:すｒ u:する")] + latin,
        sentence: [
            ("kyouha", "きょうは", "今日は"), ("toshokannde", "としょかんで", "図書館で"), ("zasshiwoyomu", "ざっしをよむ", "雑誌を読む"),
        ],
        typedOnAfterConversion: ProbeWord("k:ｋ a:か Space:蚊 k:蚊|ｋ a:か"),
        digits: ProbeWord("1:１ 0:１０ 0:１００ 0:１０００ 1:１０００１"),
        markedSymbols: ["#": "＃", "@": "＠"])

    static let korean = Vocabulary(
        shortest: ProbeWord("r:ㄱ k:가"),
        ordinary: ProbeWord("t:ㅅ j:서 d:성 n:서|우 f:울"),
        common: [ProbeWord("d:ㅇ l:이"), ProbeWord("e:ㄷ k:다")] + latin,
        sentence: [
            ("dhsmfdms", "오늘은", "오늘은"), ("ehtjrhksdptj", "도서관에서", "도서관에서"), ("cordmfdlfrsmsek", "책을읽는다", "책을읽는다"),
        ])

    static let pinyin = Vocabulary(
        shortest: ProbeWord("a:a", candidate: "啊"),
        ordinary: ProbeWord("b:b e:b_e i:bei j:bei_j i:bei_ji n:bei_jin g:bei_jing", candidate: "北京"),
        common: [ProbeWord("d:d e:de", candidate: "的"), ProbeWord("y:y i:yi", candidate: "一")] + latin,
        sentence: [("jintian", "jin tian ", "今天"), ("wozai", "wo zai ", "我在"), ("kanshu", "kan shu ", "看书")])

    /// These are composed, as Android composes Latin words.
    private static let latin = [ProbeWord("i:i n:in"), ProbeWord("c:c o:co n:con")]
}
