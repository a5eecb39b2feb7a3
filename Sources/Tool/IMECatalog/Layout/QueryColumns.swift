import IMEMatching
import IMEPolicy

/// Which of a query log's columns holds the counts, and which the row that was wanted.
struct QueryColumns {
    private(set) var count: Int?
    let target: Int?
    /// Columns of numbers that were not taken for the counts.
    private(set) var passedOver: [Int] = []

    private static let counts = Header.keys(
        """
        count searches totaluniquesearches uniquesearches searchcount frequency freq cnt weight popularity 重み 人気度 回数 \
        検索数 検索回数 合計ユニーク検索数 eventcount イベント数 clicks クリック数 impressions 表示回数 件数 sessions セッション \
        views totalusers 総ユーザー数 users ユーザー activeusers アクティブユーザー
        """)
    /// These also count inside a longer header, such as "Organic Google Search clicks" or 過去 28 日間 クリック数.
    private static let countWords = clicks + impressions + Header.keys("検索回数 検索数")
    private static let clicks = Header.keys("clicks クリック数")
    private static let impressions = Header.keys("impressions 表示回数")
    private static let otherNumbers = Header.keys(
        "id no 番号 result results 結果 hit hits ヒット found rank position 順位 page time ms date 日 時 latency status ctr rate 率"
    )
    private static let targets = Header.keys("target ターゲット clicked selected 選択")

    /// `headers` is nil if the table has none.
    init(table: DelimitedTable, rows: Range<Int>, headers: [String]?, contents: [TableSample.Content], query: Int) {
        let keys = (headers ?? []).map(Header.key)
        let others = keys.indices.filter { $0 != query }
        target = others.first { Self.targets.contains(keys[$0]) }
        let known =
            Self.counts.flatMap { name in others.filter { keys[$0] == name } }
            + Self.countWords.flatMap { word in others.filter { keys[$0].contains(word) } }
        count = known.first { column in rows.contains { Double(cell: table[$0, column]) != 0 } } ?? known.first
        // A query that got no click was still searched for.
        if let clicks = count, Self.clicks.contains(where: keys[clicks].contains),
            rows.contains(where: { (Double(cell: table[$0, clicks]) ?? 0) == 0 && !table[$0, query].isEmpty })
        {
            count = known.first { Self.impressions.contains(where: keys[$0].contains) } ?? clicks
        }
        guard count == nil else { return }
        let numeric = contents.indices.filter { contents[$0] == .number && $0 != query && $0 != target }
        let sample = rows.prefix(1000)
        let likely = numeric.filter { column in
            let numbers = sample.compactMap { Double(cell: table[$0, column]) }
            let rises = zip(numbers, numbers.dropFirst()).allSatisfy { $0 < $1 }
            let isSerial = numbers.count > 2 && rises && (column < query || numbers[2] - numbers[0] == 2)
            return !isSerial && numbers.allSatisfy { $0 == $0.rounded() && $0 < 1e9 }
                && !(column < keys.count && Self.namesAnotherNumber(keys[column]))
        }
        // A log with a line for each search repeats its queries; a list of counts hardly does.
        let queries = sample.map { table[$0, query] }
        if likely.count == 1, queries.withoutRepeats.count * 10 > queries.count * 9 { count = likely[0] }
        passedOver = numeric.filter { $0 != count }
    }

    private static func namesAnotherNumber(_ key: String) -> Bool {
        otherNumbers.contains { $0.utf8.count > 2 ? key.contains($0) : key.hasSuffix($0) }
    }
}
