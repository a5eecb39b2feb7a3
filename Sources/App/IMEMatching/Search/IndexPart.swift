/// Some of an `IMEIndex`'s rows, indexed together. A row that is removed leaves a hole until the part is next joined.
struct IndexPart<Row> {
    private var rows: [Row?]
    private let index: MatchIndex
    /// Holes aside.
    private(set) var count: Int

    var isMostlyHoles: Bool { 2 * count < rows.count }

    init(_ rows: [Row], cells: [SearchedCells]) {
        self.init(rows, index: MatchIndex(count: cells.count, matcher: .standard) { cells[$0] })
    }

    /// The rows' texts are copied, not worked out again.
    init(joining parts: [IndexPart]) {
        var texts = RowTexts()
        for part in parts {
            for rank in part.rows.indices where part.rows[rank] != nil { texts.append(rank, of: part.index.texts) }
        }
        self.init(parts.flatMap { $0.rows.compactMap { $0 } }, index: MatchIndex(texts, matcher: .standard))
    }

    private init(_ rows: [Row], index: MatchIndex) {
        self.rows = rows.map(Optional.some)
        self.index = index
        count = rows.count
    }

    mutating func removeAll(where isRemoved: (Row) throws -> Bool) rethrows {
        for rank in rows.indices {
            guard let row = rows[rank], try isRemoved(row) else { continue }
            rows[rank] = .none
            count -= 1
        }
    }

    /// The first `limit` rows of all these parts that match, best first.
    static func search(_ parts: [IndexPart], for query: TypedQuery, limit: Int) -> [Row] {
        if parts.count == 1 { return parts[0].ranks(matching: query, limit: limit).compactMap { parts[0].rows[$0] } }
        var byTier = Tier.allCases.map { _ in [Row]() }
        for part in parts {
            for rank in part.ranks(matching: query, limit: limit) {
                let tier = query.words.isEmpty ? .exact : part.index.texts.withRows { query.tier(in: $0[rank]) }
                if let tier, let row = part.rows[rank] { byTier[Int(tier.rawValue)].append(row) }
            }
        }
        return Array(byTier.joined().prefix(max(0, limit)))
    }

    private func ranks(matching query: TypedQuery, limit: Int) -> [Int] {
        index.ranks(matching: query, limit: limit, admits: count == rows.count ? nil : { rows[$0] != nil })
    }
}

extension IndexPart: Sendable where Row: Sendable {}
