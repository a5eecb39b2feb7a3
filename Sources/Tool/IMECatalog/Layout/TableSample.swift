import IMEMatching

/// The first rows of a table, and what they are like.
struct TableSample {
    enum Content {
        case empty, number, kana, text
        /// Digits with marks between them: a date, a time or a telephone number.
        case code

        init(_ cell: String) {
            let scalars = cell.folded.unicodeScalars
            let isKana = scalars.contains(where: \.isKana) && !scalars.contains { $0.isKanji || $0.isASCIILetter }
            let isCode =
                scalars.contains(where: \.isASCIIDigit)
                && scalars.allSatisfy { $0.isASCIIDigit || "-/:.+% tz".unicodeScalars.contains($0) }
            self = cell.isEmpty ? .empty : isKana ? .kana : Double(cell: cell) != nil ? .number : isCode ? .code : .text
        }
    }

    let rows: [[String]]
    let followsBlank: [Bool]
    let usualWidth: Int
    /// How many cells of a row are usually not empty.
    let usualFilled: Int

    init(_ table: DelimitedTable) {
        rows = (0..<min(table.rowCount, 200)).map { table.cells(inRow: $0).map { String($0.prefix(200)) } }
        followsBlank = rows.indices.map { $0 > 0 && table.line(ofRow: $0) > table.line(ofRow: $0 - 1) + 1 }
        usualWidth = rows.map(\.count).sorted()[rows.count / 2]
        usualFilled = rows.map { $0.count { !$0.isEmpty } }.sorted()[rows.count / 2]
    }

    func filled(_ row: Int) -> Int { rows[row].count { !$0.isEmpty } }

    /// What nine in ten of each column's filled cells are.
    func contents(from start: Int, width: Int) -> [Content] {
        (0..<width).map { column in
            let cells = rows.dropFirst(start).filter { column < $0.count }.map { Content($0[column]) }.filter {
                $0 != .empty
            }
            if cells.isEmpty { return .empty }
            return [Content.number, .kana, .code].first { kind in cells.count { $0 == kind } * 10 >= cells.count * 9 }
                ?? .text
        }
    }
}
