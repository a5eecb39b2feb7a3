@_exported import IMEPolicy

/// An app's own rows, made ready to search while Japanese is being typed. It is the command line's `ime` matcher.
///
///     let index = IMEIndex(stations, name: \.name, reading: \.kana)
///     index.search("しんｊ", limit: 10)  // 新宿, 新庄, …
public struct IMEIndex<Row> {
    /// In the order of their rows.
    private var parts: [IndexPart<Row>]

    /// - Parameters:
    ///   - rows: Rows that match equally well stay in this order, so put the popular ones first.
    ///   - name: What is shown for a row.
    ///   - reading: Its kana, in either script or width. A kana or Latin name needs none.
    ///   - others: Further fields to search, such as a maker or a code.
    public init(
        _ rows: some Sequence<Row>, name: (Row) -> String, reading: (Row) -> String = { _ in "" },
        others: (Row) -> [String] = { _ in [] }
    ) {
        let rows = Array(rows)
        let cells = rows.map { SearchedCells(name: name($0), reading: reading($0), others: others($0)) }
        parts = [IndexPart(rows, cells: cells)]
    }

    /// The first `limit` rows that `text` could be on its way to, or all of them, best first. None for an empty text.
    public func search(_ text: String, limit: Int? = nil) -> [Row] {
        text.isEmpty ? [] : IndexPart.search(parts, for: IMEMatcher.standard.query(text), limit: limit ?? .max)
    }

    /// Adds a row after the others, without indexing those again.
    public mutating func add(_ row: Row, name: String, reading: String = "", others: [String] = []) {
        var joined = [IndexPart([row], cells: [SearchedCells(name: name, reading: reading, others: others)])]
        // Parts of like size are joined, so there are few of them and a row is seldom moved.
        while let last = parts.last, last.count <= joined.reduce(0, { $0 + $1.count }) {
            joined.insert(parts.removeLast(), at: 0)
        }
        parts.append(joined.count == 1 ? joined[0] : IndexPart(joining: joined))
    }

    /// Removes every row that passes a test, without indexing the rest again.
    public mutating func remove(where isRemoved: (Row) throws -> Bool) rethrows {
        for number in parts.indices {
            try parts[number].removeAll(where: isRemoved)
            if parts[number].isMostlyHoles { parts[number] = IndexPart(joining: [parts[number]]) }
        }
        parts.removeAll { $0.count == 0 }
    }
}

extension IMEIndex: Sendable where Row: Sendable {}

extension Narrowing {
    /// Matches, ranks and narrows answers as the `ime` matcher would, for a backend that is an `IMEIndex` or searches
    /// by `SearchKeys`.
    ///
    /// - Parameters:
    ///   - name: What is shown for a row.
    ///   - reading: Its kana. A kana or Latin name needs none.
    ///   - order: Whether one row comes before another that matches as well, such as by popularity or id. Without it
    ///     they keep their order in the earlier answer, which may not be the order that the backend would give now.
    public static func ime(
        name: @escaping @Sendable (Row) -> String, reading: @escaping @Sendable (Row) -> String = { _ in "" },
        order: (@Sendable (Row, Row) -> Bool)? = nil
    ) -> Narrowing {
        .ime(name: name, reading: reading, others: { _ in [] }, order: order)
    }

    /// The same for rows that have further searched fields.
    public static func ime(
        name: @escaping @Sendable (Row) -> String, reading: @escaping @Sendable (Row) -> String = { _ in "" },
        others: @escaping @Sendable (Row) -> [String], order: (@Sendable (Row, Row) -> Bool)? = nil
    ) -> Narrowing {
        Narrowing { wide, narrow in
            !wide.text.isEmpty && !narrow.text.isEmpty && wide.hasSameFilter(as: narrow)
                && IMEMatcher.standard.covers(wide.text, narrow.text)
        } narrow: { rows, request in
            let rows = order.map { rows.sorted(by: $0) } ?? rows
            if request.text.isEmpty { return rows }
            let cells = rows.map { SearchedCells(name: name($0), reading: reading($0), others: others($0)) }
            return IMEMatcher.standard.rank(cells: cells, for: request.text).map { rows[$0] }
        }
    }
}
