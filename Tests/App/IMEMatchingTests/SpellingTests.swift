import IMEMatching
import Testing

private func finds(_ text: String, _ name: String, _ reading: String) -> Bool {
    !IMEIndex([name], name: \.self, reading: { _ in reading }).search(text).isEmpty
}

/// Each is a name, its reading, and texts that find it.
private let respellings = [
    ("髙島屋", "たかしまや", "高島屋 高しま"), ("山崎商店", "やまざきしょうてん", "山﨑 山嵜商 山﨑しょ"),
    ("金澤文庫", "かなざわぶんこ", "金沢 金沢ぶｎ"), ("渡邉医院", "わたなべいいん", "渡邊 渡辺"), ("𠮷田屋", "よしだや", "吉田"),
    ("葛\u{E0100}西橋", "かさいばし", "葛西橋"), ("濵田", "はまだ", "浜田 濱田"), ("國學院", "こくがくいん", "国学院"),
    ("霞ヶ関", "かすみがせき", "霞が関 霞ケ関 霞が"), ("自由が丘", "じゆうがおか", "自由ヶ丘 自由ケ丘 自由ケ 自由ヶお"),
    ("茅ケ崎", "ちがさき", "茅ヶ崎 茅が崎"), ("三か月", "さんかげつ", "3ヶ月 三ヵ月 3カ月"), ("つつじが丘", "", "つつじヶ丘"),
    ("本郷三丁目", "ほんごうさんちょうめ", "本郷3丁目 本郷３ 本郷3ちょ"), ("北１２条", "きたじゅうにじょう", "北十二条 北十"),
    ("北12条西三丁目", "", "北十二条西3丁目 北12条西3"), ("国道二百四十六号", "", "国道246号"), ("二〇二五年", "", "2025年"),
    ("ファイルサーバ", "ふぁいるさーば", "さーばー"), ("サーバ管理", "さーばかんり", "サーバー管理 さーばーかｎ"),
    ("プリンター用紙", "ぷりんたーようし", "プリンタ用紙 ぷりんたよう"), ("ﾒﾓﾘ", "", "めもりー"),
    ("ザ・シンフォニー", "ざ・しんふぉにー", "ざしんふぉ"), ("まる☆まる食堂", "まる☆まるしょくどう", "まるまる まる★まる"),
    ("モーニング娘。", "もーにんぐむすめ", "モーニング娘！"), ("Wi-Fi", "", "wifi"), ("ら～めん亭", "", "らーめん"),
    ("㈱北斗", "ほくと", "株式会社北斗 (株)北斗 株式"), ("有限会社南", "みなみ", "㈲南 （有）南"),
    ("ヴァイオリン", "ゔぁいおりん", "ばいおりん"), ("ビクトリア", "びくとりあ", "ゔぃくとりあ ｖ ゔ"), ("ラブ", "", "らゔ"), ("ヱビス", "", "えびす ｗ ebisu"),
    ("三日月", "みかづき", "みかずき みかｚ"), ("鼻血", "はなじ", "はなぢ はなｄ"), ("ヴェール", "う゛ぇーる", "ゔぇー べーる"),
    ("日本橋", "にほんばし、にっぽんばし", "にっぽんば にほんば nipponbashi"), ("一、二", "いち、に", "いち、に"),
    ("新宿", "しんじゅく", "shinjuku sinzyuku sinnjuku Shinjuku ｓｈｉｎｊ"), ("東京", "とうきょう", "tokyo toukyou tōkyō tookyoo tokyou"),
    ("新橋", "しんばし", "shimbashi shinbashi shim"), ("渋谷", "しぶや", "sibuy"), ("大谷", "おおたに", "otani ohtani ootani oh"),
    ("新大阪", "しんおおさか", "shin-osaka shinosaka shin'osaka osaka"), ("八丁堀", "はっちょうぼり", "hatchobori hatc"),
    ("関内", "かんない", "kannai kannnai"), ("群馬", "ぐんま", "gumma"), ("四条大宮", "しじょうおおみや", "shijoomiya omiya"),
    ("ラーメン", "", "ramen ra-men raamen"), ("中目黒", "なかめぐろ", "naka-meguro"), ("金曜", "きんよう", "kinyo"),
    ("山田 太郎", "やまだ たろう", "やまだ太郎 ヤマダ太 やまだ太ろ"), ("蔓延", "まんえん", "まん延"), ("皮膚科", "ひふか", "皮ふ科 ひふ科"),
    ("吾輩は猫である", "わがはいはねこである", "わがはいは猫 わがはいは猫であ 吾はいは猫"), ("中百舌鳥", "なかもず", "なか百舌鳥"),
    ("鈴木商店街", "すずきしょうてんがい", "すずき商店ｇ すずき商てん街"), ("東京駅前", "とうきょうえきまえ", "東京えき前"),
    ("青葉ＡＢＣ銀行", "あおばえーびーしーぎんこう", "あおばABC あおばabc あおばABCぎｎ"), ("東京FM", "とうきょう", "とうきょうF とうきょうfm"),
    ("青葉B棟", "あおばびーとう", "あおばBとう"),
    ("渡邉 髙志", "わたなべ たかし", "わたなべ高志"), ("北１２条", "きたじゅうにじょう", "きた12条 きた十二"),
    ("インタープリター", "", "インタプリタ インタプリター いんたｐ"), ("インタプリタ", "", "インタープリター いんたーｐ"),
    ("ユーザーインターフェース", "", "ユーザインタフェース インタフェース"), ("マネージャー", "", "マネジャー"), ("経営マネジメント", "けいえいまねじめんと", "けいえいまねーじ"),
    ("数学Ⅱ", "すうがくに", "数学2 数学２ 数学二 数学II すうがく2"), ("数学2", "", "数学Ⅱ 数学II 数学ＩＩ"), ("数学I", "", "数学1"),
    ("Final Fantasy XIV", "", "fantasy14"), ("ルイⅩⅥ世", "", "ルイ16世 ルイ十六世"), ("第二章", "だいにしょう", "第Ⅱ章 第Ⅱしょ"),
]

@Test(arguments: respellings)
func anotherSpellingFindsTheRow(name: String, reading: String, texts: String) {
    let stored = SearchKeys.forRow(name: name, reading: reading)
    for text in texts.split(separator: " ").map(String.init) {
        #expect(finds(text, name, reading), "\(text)")
        #expect(keysMeet(SearchKeys.forText(text), stored), "\(text)")
    }
}

@Test(arguments: [
    ("ビル", "びる", "びーる びー bi-ru biiru"), ("ビール", "びーる", "びる"), ("カレ", "", "かれー"), ("本郷三丁目", "", "本郷4丁目"),
    ("広島", "", "弘島"), ("埼玉", "", "崎玉"), ("斉藤", "", "斎藤"), ("東京ケーキ", "", "東京がーき"), ("東京", "とうきょう", "ときょ"),
    ("日本橋", "にほんばし、にっぽんばし", "ばし、にっ ばしにっ"), ("C#", "", "c++"), ("1.5倍", "", "15倍"), ("千葉", "ちば", "1"),
    ("雪", "ゆき", "yuuki"), ("顔", "かお", "かｗ kaw"), ("銀座", "ぎんざ", "kinza"), ("おじいさん", "", "ojisan"), ("柿", "かき", "かｚ ☆"),
    ("山田 太郎", "やまだ たろう", "すずき太郎 たろう山田 たろ太郎 やまだ次郎"), ("蔓延", "まんえん", "えん延 まん蔓"),
    ("吾輩は猫である", "わがはいはねこである", "わがはい猫"), ("新JR", "しん", "しんｊ"), ("クラフトビール", "", "ビル"),
    ("ビールジョッキ", "", "ビル"), ("ビルディング", "", "ビール"), ("スケール", "", "スケル"), ("透ける", "すける", "スケール"),
    ("カレンダー", "", "カレー"), ("数学Ⅲ", "", "数学2"), ("数学Ⅳ", "", "数学1 数学5"), ("X線", "", "10"), ("Wii", "", "2"),
    ("MIX", "", "9"),
])
func differentWordsStayApart(name: String, reading: String, texts: String) {
    for text in texts.split(separator: " ").map(String.init) { #expect(!finds(text, name, reading), "\(text)") }
}

@Test(arguments: [
    ("高島", "高島屋 北高島 髙島 髙島屋"), ("髙島", "髙島 髙島屋 高島屋 北高島"), ("ono", "Onomichi 小野 大野 小野田"),
    ("ばいお", "バイオ ヴァイオリン"),
])
func otherSpellingsRankBelowExactOnes(text: String, expected: String) {
    let rows = [
        ("髙島屋", ""), ("髙島", ""), ("北高島", ""), ("高島屋", ""), ("小野田", "おのだ"), ("大野", "おおの"), ("小野", "おの"),
        ("Onomichi", ""), ("ヴァイオリン", ""), ("バイオ", ""),
    ]
    #expect(IMEIndex(rows, name: \.0, reading: \.1).search(text).map(\.0).joined(separator: " ") == expected)
}

@Test(arguments: [
    ("新橋", "しんばし", "shimbashi"), ("新大阪", "しんおおさか", "shin-osaka"), ("大谷", "おおたに", "ohtani"),
    ("八丁堀", "はっちょうぼり", "hatchobori"), ("こんにちは", "", "konnichiha"), ("北十二条", "", "北12条"),
    ("自由が丘", "", "自由ケ丘"), ("ビクトリア", "", "ヴィクトリア"), ("サーバ管理", "", "サーバー管理"),
    ("鈴木商店街", "すずきしょうてんがい", "すずき商てん街"), ("青葉ABC", "あおば", "あおばABC"), ("インタプリタ", "", "インタープリター"),
    ("インタープリター", "", "インタプリタ"),
])
func aRowStaysWhileAnotherSpellingIsTyped(name: String, reading: String, text: String) {
    for length in 1...text.count {
        #expect(finds(String(text.prefix(length)), name, reading), "\(text.prefix(length))")
    }
}

/// What a backend does with keys.
func keysMeet(_ asked: [String], _ stored: [String]) -> Bool {
    asked.contains { key in stored.contains { key.isEmpty || $0.utf8.firstRange(of: key.utf8) != nil } }
}
