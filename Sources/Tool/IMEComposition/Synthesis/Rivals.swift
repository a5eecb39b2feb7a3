import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport

/// The wrong candidates that a real IME offers before the wanted one.
///
/// The built-in IME knows the catalog and little else, so by itself it is nearly always right at the first press.
struct Rivals {
    /// The chance that a word with kanji has rivals.
    let missRate: Double
    let converter: any Converter

    /// Further down than this, a person would give up on the list.
    private static let deepestPlace = 20

    /// A catalog's own homophones are a sample of the language's. The constants are fitted to Mozc on public catalogs.
    static func missRate(among words: some Sequence<Word>) -> Double {
        var spellings: [ExactText: (first: ExactText, rows: Int, differ: Bool)] = [:]
        for word in words where word.text.hasKanji {
            let reading = ExactText(word.reading)
            let text = ExactText(word.text)
            let known = spellings[reading] ?? (text, 0, false)
            spellings[reading] = (known.first, known.rows + 1, known.differ || known.first != text)
        }
        let all = spellings.values.reduce(0) { $0 + $1.rows }
        let shared = spellings.values.reduce(0) { $0 + ($1.differ ? $1.rows : 0) }
        return min(0.5, 0.04 + 0.9 * (Double(shared) / Double(max(all, 1))).squareRoot())
    }

    /// What the IME must list first for the word to be within reach, and as hard to reach as it would be in a real
    /// one. Empty if the converter's own order will do.
    func offers(for word: Word, using random: inout SeededRandom) -> [String] {
        let known = converter.candidates(for: word.reading)
        let place = known.firstIndex(of: word.text)
        var ahead = Array(known.prefix(min(place ?? 0, Self.deepestPlace)))
        let isHard = word.text.hasKanji && Lexicon.words.candidates(for: word.reading).first != word.text
        if isHard && random.chance(missRate) {
            // Where an IME misses more often, it also misses by more.
            var count = ahead.count + 1
            while count < Self.deepestPlace && !random.chance(1 / (1 + 9 * missRate)) { count += 1 }
            let madeUp = (0..<2 * count).map { _ in Self.homophone(of: word, using: &random) }
            ahead = Array((known.prefix(count + 1) + madeUp).withoutRepeats.filter { $0 != word.text }.prefix(count))
        }
        return ahead.count == place && ahead.elementsEqual(known.prefix(ahead.count)) ? [] : ahead + [word.text]
    }

    /// Kanji chosen for their sound alone, as an IME strings together for a name that it does not know.
    private static func homophone(of word: Word, using random: inout SeededRandom) -> String {
        let ending = Lexicon.nameEndings.first {
            word.text.hasSuffix($0.text) && word.reading.hasSuffix($0.reading) && word.reading != $0.reading
        }
        var rest = word.reading.dropLast(ending?.reading.count ?? 0)
        var text = ""
        while let first = rest.first {
            let sounds = (1...3).map { String(rest.prefix($0)) }.filter { kanji[$0] != nil }
            let sound = sounds.last ?? String(first)
            text.append(kanji[sound].map { random.pick($0) } ?? first)
            rest = rest.dropFirst(sound.count)
        }
        return text + (ending?.text ?? "")
    }

    private static let kanji = Dictionary(
        uniqueKeysWithValues: """
            あ亜阿 い井伊位 う宇鵜 え江絵 お尾小 か加可課 き木気 く区久 け毛家 こ子個 さ差佐 し市氏 す巣須 せ瀬背 そ曽祖 た田多 \
            ち地血 つ津都 て手 と戸都 な名奈 に二荷 ぬ奴 ね根値 の野乃 は葉歯 ひ日火 ふ府不 へ屁 ほ穂帆 ま間真 み見実 む無夢 め目芽 \
            も藻茂 や屋矢 ゆ湯由 よ世夜 ら羅良 り理利 る留流 れ礼 ろ路炉 わ和輪 が賀我 ぎ技義 ぐ具愚 げ下 ご後語 ざ座 じ時字 ず図 \
            ぜ是 だ打駄 で出 ど度土 ば場馬 び美尾 ぶ部武 べ辺部 ぼ簿母 あん案安 いん院員 えん円園 かん間館 きん金近 けん件権 こん今根 \
            さん産三 しん新心 せん線選 たん単短 てん点天 なん南難 はん半版 ほん本 まん万満 しゃ社車 しゅ主種 しょ書所 じゅ受樹 じょ女所 \
            きょ居巨 ちゃ茶 きゅう急級 きょう教京 ぎょう業行 しゅう集週 しょう賞小 じゅう十重 じょう上場 ちゅう中注 ちょう長調 りょう量料 \
            こう高校 そう総層 とう等当 どう同道 ほう方法 よう用洋 かい会回 さい際再 たい対体 だい代台 せい性制 おお多大 やま山 かわ皮川 \
            しま島縞 まち待街 はら腹原 さき先咲 なか仲中 かみ紙神 しも霜下 にし西 きた北 ひがし東 みなみ南
            """.split(separator: " ").map { entry in
                let isSound: (Character) -> Bool = { $0.unicodeScalars.allSatisfy(\.isKana) }
                return (String(entry.prefix(while: isSound)), Array(entry.drop(while: isSound)))
            })
}
