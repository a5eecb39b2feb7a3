@_exported import IMEPolicy

/// An app's own rows, made ready to search while Japanese is being typed. It is the command line's `ime` matcher.
///
///     let index = IMEIndex(stations, name: \.name, reading: \.kana)
///     index.search("しんｊ", limit: 10)  // 新宿, 新庄, …
public struct IMEIndex<Row> {
    private let rows: [Row]
    private let index: MatchIndex

    /// - Parameters:
    ///   - rows: Rows that match equally well stay in this order, so put the popular ones first.
    ///   - name: What is shown for a row.
    ///   - reading: Its kana, in either script or width. A kana or Latin name needs none.
    public init(_ rows: some Sequence<Row>, name: (Row) -> String, reading: (Row) -> String = { _ in "" }) {
        self.rows = Array(rows)
        let cells = self.rows.map { SearchedCells(name: name($0), reading: reading($0)) }
        index = MatchIndex(count: cells.count, matcher: .standard) { cells[$0] }
    }

    /// The first `limit` rows that `text` could be on its way to, or all of them, best first. None for an empty text.
    public func search(_ text: String, limit: Int? = nil) -> [Row] {
        text.isEmpty ? [] : index.ranks(matching: text, limit: limit ?? .max, admits: nil).map { rows[$0] }
    }
}

extension IMEIndex: Sendable where Row: Sendable {}

extension Narrowing {
    /// Narrows answers as the `ime` matcher would, for a backend that is an `IMEIndex` or searches by `SearchKeys`.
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
        Narrowing { wide, narrow in
            !wide.text.isEmpty && !narrow.text.isEmpty && wide.hasSameFilter(as: narrow)
                && IMEMatcher.standard.covers(wide.text, narrow.text)
        } narrow: { rows, request in
            let rows = order.map { rows.sorted(by: $0) } ?? rows
            if request.text.isEmpty { return rows }
            return IMEMatcher.standard.rank(rows.map { (name($0), reading($0)) }, for: request.text).map { rows[$0] }
        }
    }
}
