import IMEMatching
import IMEPolicy

/// Japan Post's lists of postcodes, which have no header. They are known by their shape.
enum JapanPostList: CaseIterable {
    /// KEN_ALL.CSV, utf_ken_all.csv, and the files for one prefecture or one month's changes.
    case addresses
    /// JIGYOSYO.CSV: businesses with a postcode of their own.
    case businesses

    init?(_ table: DelimitedTable) {
        let rows = Self.rows(of: table).prefix(20).map { $0.cells.map(\.trimmed) }.filter(Self.isEntry)
        let found = Self.allCases.first { list in
            let entries = rows.map { Dictionary(uniqueKeysWithValues: zip(list.header, $0)) }
            // A spreadsheet drops a postcode's leading zeros.
            let withCodes = entries.count { (1_000..<1e7).contains(Double(cell: $0["postcode"] ?? "") ?? 0) }
            return withCodes * 2 > entries.count
                && entries.allSatisfy {
                    $0.count == list.header.count && $0["prefecture"]?.last.map("都道府県".contains) == true
                }
        }
        guard let found else { return nil }
        self = found
    }

    private static func isEntry(_ cells: [String]) -> Bool { cells.count { !$0.isEmpty } > 8 }

    /// The rows as they were saved, without any title that was added above them.
    private static func rows(of table: DelimitedTable) -> some Sequence<(line: Int, cells: [String])> {
        let first = (0..<min(table.rowCount, 10)).first { isEntry(table.cells(inRow: $0)) } ?? 0
        return (first..<table.rowCount).lazy.map { row in
            (
                line: table.line(ofRow: row),
                cells: (0..<table.width(ofRow: row)).map { table.savedText(row: row, column: $0) }
            )
        }
    }

    private var header: [String] {
        switch self {
        case .addresses:
            [
                "municipality_code", "old_postcode", "postcode", "prefecture_kana", "city_kana", "reading",
                "prefecture", "city", "name", "has_several_codes", "numbered_by_koaza", "has_chome", "shares_code",
                "update", "reason",
            ]
        case .businesses:
            [
                "municipality_code", "reading", "name", "prefecture", "city", "town", "street", "postcode",
                "old_postcode", "post_office", "is_po_box", "serial", "update",
            ]
        }
    }

    func table(from cells: DelimitedTable, fileName: String) throws -> SourceTable {
        let rows = Self.rows(of: cells)
        var table: SourceTable
        let note: String
        switch self {
        case .addresses:
            table = try SourceTable(fileName: fileName, header: header, rows: Self.towns(in: rows))
            note = "addresses: a row is a town, or its city where the list names no town"
        case .businesses:
            table = try SourceTable(fileName: fileName, header: header, rows: rows)
            note = "businesses"
        }
        table.warnings = [
            InputWarning("read as Japan Post's list of " + note, settings: ["nameColumn", "readingColumn"])
        ]
        return table
    }

    private static func towns(in rows: some Sequence<(line: Int, cells: [String])>) -> [(line: Int, cells: [String])] {
        let postcode = 2
        let cityKana = 4
        let reading = 5
        let city = 7
        let name = 8
        var towns: [(line: Int, cells: [String])] = []
        var open: (lines: Int, reading: String)?
        for var row in rows {
            guard row.cells.count > name else {
                towns.append(row)
                open = nil
                continue
            }
            let town = row.cells[name].trimmed.unicodeScalars
            // A long name runs over several lines until its bracket closes. A reading that fits is repeated on each.
            if let previous = open, previous.lines < 100, towns.last?.cells[postcode] == row.cells[postcode] {
                towns[towns.count - 1].cells[name] += row.cells[name]
                if row.cells[reading] != previous.reading {
                    towns[towns.count - 1].cells[reading] += row.cells[reading]
                }
                open = town.contains("）") ? nil : (previous.lines + 1, row.cells[reading])
                continue
            }
            open = town.contains("（") && !town.contains("）") ? (1, row.cells[reading]) : nil
            // 以下に掲載がない場合 and the like are notes, not names.
            if town.last == "合", ["ない場合", "くる場合"].contains(where: String(town).hasSuffix) {
                row.cells[name] = row.cells[city]
                row.cells[reading] = row.cells[cityKana]
            }
            towns.append(row)
        }
        return towns
    }
}
