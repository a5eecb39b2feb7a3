import IMEMatching

/// What people call their columns. A path such as `properties.name` is known by its last parts.
enum Header {
    private static let names = keys(
        "name 名前 名称 商品名 品名 店名 店舗名 駅名 氏名 表記 単語 title タイトル word label query 検索語 クエリ keyword キーワード")
    /// These give way to a column that has a reading of its own.
    private static let furtherNames = keys(
        """
        stopname 施設名 施設名称 会社名 企業名 法人名 商号 商号又は名称 事業所名 事業所名称 事業者名 団体名 学校名 病院名 医療機関名 \
        医療機関名称 店舗名称 商品名称 製品名 停留所名 バス停名 避難所名 公園名 観光地名 スポット名 イベント名 作品名 書名 曲名 題名 \
        品目 品目名 品目名称 医薬品名 薬品名 販売名 料理名 \
        銘柄名 食品名 語句 見出し語 用語 productname itemname shopname storename displayname
        """)
    private static let queries = keys(
        """
        query queries topqueries searchquery searchterm searchterms searchkeyword keyword keywords term q \
        organicgooglesearchquery クエリ 上位のクエリ 検索クエリ 検索語 検索語句 検索キーワード 検索ワード キーワード \
        googleのオーガニック検索クエリ オーガニックgoogle検索クエリ
        """)
    private static let readings = keys(
        """
        reading よみ 読み よみがな 読みがな 読み仮名 読み方 ふりがな 振り仮名 かな 仮名 ひらがな カタカナ kana yomi furigana ruby ルビ \
        yomigana hiragana katakana hira phonetic jahrkt jahira jakana
        """)
    private static let weights = keys("weight 重み popularity 人気度")
    /// These headers say where a row is, which is seldom what is searched for.
    private static let areas = keys("都道府県 市区町村 市町村 地方公共団体 pref")
    private static let scripts = keys("ja jp jajp kanji 漢字 日本語")
    private static let endings = keys("名称 名 name")
    private static let widths = keys("全角 半角 表記")

    /// A header without case, width, kana script, spaces or brackets, so `Name_Kana` and `ﾌﾘｶﾞﾅ` are recognised.
    static func key(_ header: String) -> String {
        String(header.prefix(200)).readingKey.filter { !"_-.:()[]【】*\u{FEFF}".contains($0) }
    }

    static func keys(_ list: String) -> [String] { list.split(separator: " ").map { key(String($0)) } }

    static func nameColumn(in headers: [String], options: Catalog.Options = Catalog.Options()) -> Int? {
        if options.isQueryList, let query = queryColumn(in: headers) { return query }
        return atEachDepth(of: headers) { keys in
            let plain = keys.map { $0.dropping(suffix: scripts) }
            if let known = names.lazy.compactMap({ keys.firstIndex(of: $0) ?? plain.firstIndex(of: $0) }).first {
                return known
            }
            // A column that has a reading of its own, as city has in citykana, is likely to hold the names.
            let owners = Set(keys.compactMap(owner))
            let withReadings = keys.indices.filter {
                owner(of: keys[$0]) == nil && !stem(keys[$0]).isEmpty && owners.contains(stem(keys[$0]))
            }
            return withReadings.first { !isArea(keys[$0]) } ?? furtherNames.lazy.compactMap(plain.firstIndex).first
                ?? withReadings.last
        }
    }

    /// Whether it ends in 名 or the like. Ask this only of a known header, since 桑名 and 海老名 end in 名 too.
    static func namesSomething(_ header: String) -> Bool {
        let key = key(header).dropping(suffix: scripts)
        return endings.contains(where: key.hasSuffix) && !isArea(key)
    }

    /// Whether it is a less sure header of names, as 品目 is, which may as well head their kinds.
    static func isFurtherName(_ header: String) -> Bool { furtherNames.contains(key(header)) }

    static func queryColumn(in headers: [String]) -> Int? { queries.lazy.compactMap(headers.map(key).firstIndex).first }

    static func readingColumn(in headers: [String], ofName name: Int?) -> Int? {
        if let own = name.flatMap({ name in
            headers.indices.first { $0 != name && isReading(headers[$0], of: headers[name]) }
        }) {
            return own
        }
        let found = atEachDepth(of: headers) { keys in
            let owners = keys.map(owner)
            return readings.lazy.compactMap(keys.firstIndex).first
                ?? names.lazy.compactMap { owners.firstIndex(of: stem($0).isEmpty ? $0 : stem($0)) }.first
        }
        return found == name ? nil : found
    }

    /// Whether the one header names the other, as 施設名称（カナ） and カナ施設名 do 施設名.
    static func isReading(_ header: String, of name: String) -> Bool { owner(of: key(header)) == stem(key(name)) }

    /// Whether a cell could be a header of names or readings, or say which script such a column is in.
    static func isKnown(_ cell: String) -> Bool {
        let key = key(cell)
        // かながわ starts as a reading's header does, so what it would be the reading of must be known too.
        let owner = owner(of: key)
        return (readings + scripts).contains(key) || (names + furtherNames).contains { $0 == key || stem($0) == owner }
    }

    static func weightColumn(in headers: [String]) -> Int? { headers.firstIndex { weights.contains(key($0)) } }

    /// Whether a word for a reading stands anywhere in it, as in フリガナ（全角） and kana_name.
    static func mentionsReading(_ header: String) -> Bool { readings.contains(where: key(header).contains) }

    private static func isArea(_ key: String) -> Bool { areas.contains(where: key.hasPrefix) }

    /// 施設 for 施設名 and 施設名称（漢字）. It leaves 名称 and name as they are.
    private static func stem(_ key: String) -> String { key.dropping(suffix: scripts).dropping(suffix: endings) }

    /// The stem of the column that this one says it is the reading of.
    private static func owner(of key: String) -> String? {
        let key = key.dropping(suffix: widths)
        guard !readings.contains(key) else { return nil }
        let rests = readings.compactMap { reading in
            key.hasSuffix(reading)
                ? key.dropLast(reading.count) : key.hasPrefix(reading) ? key.dropFirst(reading.count) : nil
        }
        return rests.min { $0.count < $1.count }.map { stem(String($0).dropping(suffix: widths)) }
    }

    /// Tries whole headers, then paths without their first part, and so on.
    private static func atEachDepth(of headers: [String], _ find: ([String]) -> Int?) -> Int? {
        let paths = headers.map { $0.split(separator: ".") }
        for depth in 0..<min(paths.map(\.count).max() ?? 0, 8) {
            if let found = find(paths.map { key($0.dropFirst(depth).joined()) }) { return found }
        }
        return nil
    }
}

extension String {
    /// Without the longest of the suffixes, unless that would leave nothing.
    fileprivate func dropping(suffix suffixes: [String]) -> String {
        guard let longest = suffixes.filter(hasSuffix).map(\.count).max(), longest < count else { return self }
        return String(dropLast(longest))
    }
}

extension Catalog.Options {
    /// The headers or numbers that were given for names and readings.
    var givenColumns: [String] { [nameColumn, readingColumn == "none" ? nil : readingColumn].compactMap { $0 } }

    var hasNumberedColumn: Bool { givenColumns.contains { Int($0) != nil } }

    /// Whether one of the headers is the one given for names, or else a usual one.
    func findsName(among headers: [String]) -> Bool {
        guard let wanted = nameColumn, Int(wanted) == nil else {
            return Header.nameColumn(in: headers, options: self) != nil
        }
        return headers.contains { Header.key($0) == Header.key(wanted) }
    }
}
