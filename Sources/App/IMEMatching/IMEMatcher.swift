/// The rules of the `ime` matcher, apart from any rows.
package struct IMEMatcher: Sendable {
    let table: RomajiTable
    private let pending: PendingLetters
    private let allowsToggle: Bool

    package static let standard = IMEMatcher(table: .plain, allowsToggle: false)

    /// With `allowsToggle`, the last kana may still be toggled along its row.
    package init(table: RomajiTable, allowsToggle: Bool) {
        self.table = table
        pending = table.rules == RomajiTable.standardRules ? .standard : PendingLetters(table)
        self.allowsToggle = allowsToggle
    }

    /// Whether every row that can match `narrow` matches `wide`, whatever the rows.
    package func covers(_ wide: String, _ narrow: String) -> Bool { query(wide).covers(query(narrow)) }

    /// The indices of the rows that match, best first. Ties keep their order. It builds no index, so it suits a page.
    package func rank(_ rows: [(name: String, reading: String)], for text: String) -> [Int] {
        rank(cells: rows.map { SearchedCells(name: $0.name, reading: $0.reading) }, for: text)
    }

    func rank(cells: [SearchedCells], for text: String) -> [Int] {
        guard !text.isEmpty else { return [] }
        return RowTexts(count: cells.count, table: table) { cells[$0] }.ranks(matching: query(text))
    }

    func query(_ text: String) -> TypedQuery { TypedQuery(text, pending: pending, allowsToggle: allowsToggle) }
}

/// What a text searches in one row.
package struct SearchedCells: Sendable {
    let name: String
    let reading: String
    let others: [String]

    package init(name: String, reading: String, others: [String] = []) {
        self.name = name
        self.reading = reading
        self.others = others
    }
}
