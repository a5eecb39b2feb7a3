/// Everyday words for when no dictionary is given. Words of one reading stand in the order offered.
enum Lexicon {
    /// What place and shop names often end in.
    static let nameEndings = parse("えき:駅 し:市 く:区 けん:県 まち:町 ちょう:町 むら:村 てん:店 や:屋 くうこう:空港 こうえん:公園")

    static let words = WordList { parse(everyday) + nameEndings }

    private static let everyday = """
        とうきょう:東京 きょうと:京都 おおさか:大阪 よこはま:横浜 なごや:名古屋 さっぽろ:札幌 ふくおか:福岡 しんじゅく:新宿 \
        しぶや:渋谷 にほん:日本 にほんご:日本語 えいご:英語 かんじ:漢字,感じ,幹事 へんかん:変換,返還 にゅうりょく:入力 \
        けんさく:検索 けっか:結果 かいぎ:会議 しつ:室,質 かいしゃ:会社 がっこう:学校 だいがく:大学 びょういん:病院 \
        ぎんこう:銀行 でんしゃ:電車 でんわ:電話 ちかてつ:地下鉄 しんかんせん:新幹線 じかん:時間 じこくひょう:時刻表 \
        きょう:今日 あした:明日 きのう:昨日 てんき:天気,転機 よほう:予報 よやく:予約 りょこう:旅行 りょうり:料理 \
        しごと:仕事 かいもの:買い物 えいが:映画 おんがく:音楽 しゃしん:写真 ちず:地図 じゅうしょ:住所 なまえ:名前 \
        せってい:設定 じょうほう:情報 かかく:価格 むりょう:無料 にんき:人気,任期 ちかく:近く,知覚 わたし:私 ひと:人 \
        こども:子供 かぞく:家族 ともだち:友達 せんせい:先生 がくせい:学生 ほん:本 くるま:車 みず:水 やま:山 かわ:川,皮 \
        うみ:海 そら:空 はな:花,鼻 あめ:雨,飴 ゆき:雪 はし:橋,箸,端 かみ:紙,神,髪 いぬ:犬 ねこ:猫 さかな:魚 にく:肉 \
        やさい:野菜 くだもの:果物 ごはん:ご飯 おちゃ:お茶 さけ:酒,鮭 みせ:店 いえ:家 まえ:前 きた:北 みなみ:南 \
        ひがし:東 にし:西 ちゅうおう:中央 はる:春 なつ:夏 あき:秋 ふゆ:冬 あか:赤 あお:青 しろ:白,城 くろ:黒 \
        りんご:林檎 みかん:蜜柑 ぶどう:葡萄,武道 いちご:苺 なし:梨 もも:桃 かき:柿,牡蠣 さくら:桜 きって:切手
        """

    private static func parse(_ text: String) -> [Word] {
        text.split(separator: " ").flatMap { entry in
            let parts = entry.split(separator: ":")
            return parts[1].split(separator: ",").map { Word(reading: String(parts[0]), text: String($0)) }
        }
    }
}
