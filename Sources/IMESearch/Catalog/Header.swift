import IMEUnicode

/// What people call their columns.
enum Header {
    private static let names = keys(
        "name 名前 名称 商品名 品名 店名 店舗名 駅名 氏名 表記 単語 title タイトル word label query 検索語 クエリ keyword キーワード")
    private static let readings = keys("reading よみ 読み よみがな 読みがな 読み仮名 読み方 ふりがな 振り仮名 かな 仮名 ひらがな カタカナ kana yomi furigana")
    private static let weights = keys("weight 重み popularity 人気度")

    private static let counts = keys("count searches frequency freq 回数 検索数 検索回数 件数 clicks impressions")

    /// Without case, width, kana script, spaces or brackets, so `Name_Kana` and `ﾌﾘｶﾞﾅ` are recognised.
    static func key(_ header: String) -> String { header.readingKey.filter { !"_-()[]*\u{FEFF}".contains($0) } }

    private static func keys(_ list: String) -> [String] { list.split(separator: " ").map { key(String($0)) } }

    static func nameColumn(in headers: [String]) -> Int? {
        let keys = headers.map(key)
        if let known = names.lazy.compactMap(keys.firstIndex).first { return known }
        // A column with a reading of its own, as city has in citykana.
        return keys.indices.first { !keys[$0].isEmpty && reading(of: keys[$0], among: keys) != nil }
    }

    static func readingColumn(in headers: [String], ofName name: Int?) -> Int? {
        let keys = headers.map(key)
        if let own = name.flatMap({ reading(of: keys[$0], among: keys) }) { return own }
        let found =
            readings.lazy.compactMap(keys.firstIndex).first
            ?? names.lazy.compactMap { reading(of: $0, among: keys) }.first
        return found == name ? nil : found
    }

    static func weightColumn(in headers: [String]) -> Int? { headers.firstIndex { weights.contains(key($0)) } }

    static func countColumn(in headers: [String]) -> Int? { counts.lazy.compactMap(headers.map(key).firstIndex).first }

    /// For headers such as フリガナ（全角） and kana_name.
    static func mentionsReading(_ header: String) -> Bool { readings.contains(where: key(header).contains) }

    private static func reading(of key: String, among keys: [String]) -> Int? {
        keys.firstIndex { $0.hasPrefix(key) && readings.contains(String($0.dropFirst(key.count))) }
    }
}
