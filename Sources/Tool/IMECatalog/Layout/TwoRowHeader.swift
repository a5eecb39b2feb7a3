import IMEMatching

/// A header that a spreadsheet spreads over two rows: a title over several columns, the same in English, or units.
struct TwoRowHeader {
    let headers: [String]
    /// False if the other row is the one above.
    let takesNextRow: Bool

    /// What a form says under its headers about filling it in.
    private static let instructions = ["必須", "任意", "入力", "全角", "半角"]

    /// Nil if the header stands alone.
    init?(around row: Int, in sample: TableSample) {
        guard row + 1 < sample.rows.count else { return nil }
        let header = sample.rows[row]
        takesNextRow = row + 2 < sample.rows.count && Self.isHeader(row + 1, in: sample)
        if takesNextRow {
            headers = Self.joining(header, over: sample.rows[row + 1])
        } else if row > 0, !sample.followsBlank[row], sample.filled(row - 1) > 1, header.contains("") {
            headers = zip(header, sample.rows[row - 1]).map { $0.isEmpty ? $1 : $0 }
        } else {
            return nil
        }
    }

    private static func isHeader(_ row: Int, in sample: TableSample) -> Bool {
        let above = sample.rows[row - 1]
        let cells = sample.rows[row]
        guard cells != above, !cells.contains(where: { [.number, .code].contains(TableSample.Content($0)) }) else {
            return false
        }
        let filled = cells.indices.filter { !cells[$0].isEmpty && $0 < above.count }
        let known = filled.count { cells[$0] == above[$0] || Header.isKnown(cells[$0]) }
        let standsUnderSpan = filled.contains { $0 > 0 && above[$0].isEmpty }
        let name = Header.nameColumn(in: above)
        let lacksName = name.map { !filled.contains($0) } ?? false
        let reading = Header.readingColumn(in: above, ofName: name)
        // 名前 with the reading なまえ is an entry.
        if let reading, filled.contains(reading), TableSample.Content(cells[reading]) == .kana,
            !Header.mentionsReading(cells[reading])
        {
            return false
        }
        if known > 1 || (standsUnderSpan && (known > 0 || lacksName)) { return true }
        // A header may also have words, such as 全角カナ and 円, over the readings and every column of kana or numbers.
        guard let reading, filled.contains(reading) else { return false }
        let below = sample.contents(from: row + 1, width: above.count)
        let typed = filled.filter { $0 != name && [.kana, .number, .code].contains(below[$0]) }
        // An entry may have NULL or 時価 there, so some other sign of a header is needed too.
        let hasOtherSign = lacksName || Header.isKnown(cells[reading]) || cells.contains(where: describesColumn)
        return typed.contains(reading) && hasOtherSign
            && typed.allSatisfy { TableSample.Content(cells[$0]) == .text }
    }

    private static func describesColumn(_ cell: String) -> Bool {
        cell.lowercased().hasSuffix("name") || instructions.contains { cell.contains($0) }
    }

    /// 名称 over 漢字 and カナ gives 名称_漢字 and 名称_カナ. Over one column, the upper header is enough.
    private static func joining(_ upper: [String], over lower: [String]) -> [String] {
        upper.indices.map { column in
            guard column < lower.count, !lower[column].isEmpty, lower[column] != upper[column] else {
                return upper[column]
            }
            let next = column + 1
            let spans =
                upper[column].isEmpty
                || (next < min(upper.count, lower.count) && upper[next].isEmpty && !lower[next].isEmpty)
            guard spans else { return upper[column] }
            return upper[...column].last { !$0.isEmpty }.map { $0 + "_" + lower[column] } ?? lower[column]
        }
    }
}
