import IMECatalog
import IMEMatching
import IMEPolicy

/// Banks' and Japan Post's files write every kana large: ｶﾌﾞｼｷｶﾞｲｼﾔ. People type かぶしきがいしゃ.
///
/// The name settles most doubts: its own kana are copied, and its kanji tell 市役所 (しやく) from 借家 (しゃく).
package enum SmallKana {
    private static let large = Dictionary(
        uniqueKeysWithValues: zip("ぁぃぅぇぉっゃゅょゎ".unicodeScalars, "あいうえおつやゆよわ".unicodeScalars))
    private static let small = Dictionary(uniqueKeysWithValues: large.map { ($1, $0) })

    /// Kanji whose や, ゆ or よ is a syllable of its own.
    private static let plain = readings(
        """
        や:谷屋矢家八野夜也弥哉 やく:役薬約訳 やま:山 やす:安保康 やな:柳簗 やき:焼 やど:宿 やぶ:藪薮 ゆ:湯由油輸諭弓 ゆき:雪幸 \
        ゆめ:夢 ゆう:有郵友遊優夕雄勇悠裕祐融 よ:代四予与夜世寄余預 よう:容用洋養陽幼葉要様曜溶窯羊 よし:吉良義芳好 よこ:横 \
        よね:米 よみ:読 よど:淀 よく:浴翼 きよ:清
        """)
    /// Kanji that end in っ before k, s or t.
    private static let doubling = readings(
        """
        がつ:学楽合月 につ:日 ほつ:北発 こつ:国骨 てつ:鉄 せつ:設接石節摂 じつ:実十 いつ:一 ろつ:六 はつ:八発 しゆつ:出 \
        ぶつ:物仏 ざつ:雑 けつ:決結血欠 べつ:別 とつ:特鳥 やつ:薬 しつ:質失執漆 りつ:立 ねつ:熱 きつ:切吉喫 かつ:各活 \
        さつ:作札 れつ:列 えつ:越 あつ:圧 だつ:脱 はつと:服 につた:新
        """)

    /// Whether the rows, judged by the first ones, were written without small kana.
    package static func areLacking(in catalog: Catalog) -> Bool {
        var lacking = 0
        var having = 0
        for (name, reading) in zip(catalog.names, catalog.readings).prefix(500) {
            let kana = reading.folded
            if kana.unicodeScalars.contains(where: { large[$0] != nil }) {
                having += 1
                continue
            }
            // In an ordinary reading しよ may be two syllables, so only surer signs count there, such as しよう and がいしや.
            let isHalfWidth = reading.unicodeScalars.contains { ("ｦ"..."ﾝ").contains($0) }
            let restored = restoring(kana, name: name)
            if isHalfWidth ? restored != kana : ["ゅう", "ょう", "いしゃ"].contains(where: restored.contains) { lacking += 1 }
        }
        return lacking > having
    }

    /// `reading` is folded. One that has a small kana is taken to be right.
    package static func restoring(_ reading: String, name: String) -> String {
        var kana = Array(reading.unicodeScalars)
        guard !kana.contains(where: { large[$0] != nil }) else { return reading }
        let written = kana
        let name = Array(name.folded.unicodeScalars)
        /// Where the sound of the name's character at `index` stands in the reading, if it is about as far along.
        func place(of sound: [Unicode.Scalar], at index: Int) -> Range<Int>? {
            func distance(_ start: Int) -> Double {
                abs(Double(start) / Double(written.count) - Double(index) / Double(name.count))
            }
            return written.indices.filter { written[$0...].starts(with: sound) && distance($0) < 0.35 }
                .min { distance($0) < distance($1) }.map { $0..<$0 + sound.count }
        }
        var settled = Set<Int>()
        for run in name.indices.split(whereSeparator: { !name[$0].isKana }) where run.count > 1 {
            guard let range = place(of: name[run].map { large[$0] ?? $0 }, at: run.lowerBound) else { continue }
            kana.replaceSubrange(range, with: name[run])
            settled.formUnion(range)
        }
        for (index, character) in name.enumerated() {
            for sound in plain[character] ?? [] { settled.formUnion(place(of: sound, at: index) ?? 0..<0) }
            // 設計 is せっけい, but in 建設局 and 県立高校 a word has just ended.
            if index > 0 && name[index - 1].isOne(of: "建施電製品生県市町村国都府道私公") { continue }
            for sound in doubling[character] ?? [] {
                guard let tsu = place(of: sound, at: index)?.first(where: { written[$0] == "つ" }),
                    !settled.contains(tsu), written.dropFirst(tsu + 1).first?.isOne(of: "かきくけこさしすせそたちつてと") == true
                else { continue }
                kana[tsu] = "っ"
            }
        }
        for index in written.indices.dropFirst() where !settled.contains(index) {
            let next = settled.contains(index + 1) ? " " : written.dropFirst(index + 1).first ?? " "
            if isSmall(written[index], after: written[index - 1], before: next) {
                kana[index] = small[written[index]] ?? written[index]
            }
        }
        return String(scalars: kana)
    }

    private static func isSmall(_ kana: Unicode.Scalar, after previous: Unicode.Scalar, before next: Unicode.Scalar)
        -> Bool
    {
        let followsI = previous.isOne(of: "きぎしじちぢにひびぴみり")
        if kana.isOne(of: "あいえお") && previous == "ゔ" { return true }
        if kana == "や" { return previous.isOne(of: "しじち") || (followsI && next.isOne(of: "くー")) }
        if kana == "ゆ" { return previous.isOne(of: "しじ") || (followsI && next.isOne(of: "うー")) }
        if kana == "よ" { return previous.isOne(of: "しじきぎり") || (followsI && next.isOne(of: "うくー")) }
        if kana == "つ" { return next.isOne(of: "ぱぴぷぺぽ") }
        // てぃー, でぃー and じぇー are the names of the letters T, D and J.
        return next == "ー" && (kana == "い" ? previous.isOne(of: "てで") : kana == "え" && previous == "じ")
    }

    private static func readings(_ table: String) -> [Unicode.Scalar: [[Unicode.Scalar]]] {
        var readings: [Unicode.Scalar: [[Unicode.Scalar]]] = [:]
        for entry in table.split(separator: " ").map({ $0.unicodeScalars.split(separator: ":") }) {
            for kanji in entry[1] { readings[kanji, default: []].append(Array(entry[0])) }
        }
        return readings
    }
}

extension Unicode.Scalar {
    func isOne(of characters: String) -> Bool { characters.unicodeScalars.contains(self) }
}
