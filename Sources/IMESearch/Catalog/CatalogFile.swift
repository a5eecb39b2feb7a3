import IMECore
import IMEFiles
import IMEStorage
import IMEUnicode

extension Catalog {
    package init(file: TextFile, options: Options = Options()) throws {
        var options = options
        let table: DelimitedTable
        if file.holdsJSON {
            table = try DelimitedTable(json: file, tagSeparator: options.tagSeparator)
            options.hasHeader = true
        } else {
            let cells = try DelimitedTable(file: file, delimiter: options.delimiter)
            table = options.isQueryList ? try cells.splittingCounts() : cells
        }
        guard table.rowCount > 0 else { throw file.error("the catalog has no rows") }
        let layout = try file.locating { try CatalogLayout(table: table, options: options) }
        self.init(tagSeparator: options.tagSeparator, warnings: layout.notes)
        try file.locating {
            let rows = try dataRows(of: table, layout: layout)
            func column(_ index: Int) -> Column {
                Column(name: layout.headers[index], cells: rows.map { table[$0, index] })
            }
            names = column(layout.name).cells
            readings = layout.reading.map { column($0).cells } ?? Array(repeating: "", count: rows.count)
            facets = layout.headers.indices.filter { $0 != layout.name && $0 != layout.reading }.map(column)
            searchedColumns = layout.searched.map(column)
            if let index = layout.weight {
                weights = try numbers(
                    in:
                        column(index), lines: rows.map(table.line),
                    isRequired: options.weightColumn != nil || options.isQueryList)
            }
            drawWeights = try layout.draw.flatMap {
                $0 == layout.weight
                    ? weights : try numbers(in: column($0), lines: rows.map(table.line), isRequired: true)
            }
        }
        supplyMissingReadings(usingMeCab: options.usesMeCab, otherColumns: layout.unusedKanaColumns)
        warnings = warnings.map { "\(file.name): \($0)" }
    }

    private mutating func dataRows(of table: DelimitedTable, layout: CatalogLayout) throws(InputError) -> [Int] {
        var (rows, nameless) = ([Int](), [Int]())
        let width = layout.headers.count
        for row in layout.firstDataRow..<table.rowCount {
            if table.width(ofRow: row) > width, table.cells(inRow: row)[width...].contains(where: { !$0.isEmpty }) {
                throw InputError(
                    "\(table.width(ofRow: row)) cells where the table has \(width); put quotes around a cell that has the "
                        + "delimiter in it, or use --delimiter none for one name a line", line: table.line(ofRow: row))
            }
            let name = table[row, layout.name]
            // Files joined end to end repeat their header.
            if let header = layout.headerRow, ExactText(name) == ExactText(table[header, layout.name]),
                table.cells(inRow: row) == table.cells(inRow: header)
            {
                continue
            }
            if row == table.rowCount - 1 && Self.isFooter(table.cells(inRow: row), layout: layout) {
                warnings.append("left out the last row, \(quoted(name)), as a footer")
                continue
            }
            if name.isEmpty { nameless.append(table.line(ofRow: row)) } else { rows.append(row) }
        }
        guard !rows.isEmpty else { throw InputError("the catalog has no rows with a name") }
        if let first = nameless.first {
            warnings.append("left out \(nameless.count.counting("row")) without a name, the first on line \(first)")
        }
        return rows
    }

    /// A spreadsheet's total, with nothing but numbers beside it, or the fence that closes a table pasted from Markdown.
    private static func isFooter(_ cells: [String], layout: CatalogLayout) -> Bool {
        let words = cells.filter { !$0.isEmpty && Double(cell: $0) == nil }.map(\.folded)
        return words == ["```"] || (layout.headers.count > 1 && [["total"], ["合計"], ["総計"]].contains(words))
    }

    private mutating func numbers(in column: Column, lines: [Int], isRequired: Bool) throws(InputError) -> [Double]? {
        let numbers = column.cells.map { $0.isEmpty ? 0 : Double(cell: $0) }
        guard let bad = numbers.firstIndex(of: nil) else { return numbers.compactMap { $0 } }
        let cause = "\(column.name) \(quoted(column.cells[bad])) is not a number"
        if isRequired { throw InputError(cause, line: lines[bad]) }
        warnings.append("\(cause) (line \(lines[bad])), so rows are not ranked by that column")
        return nil
    }

    private mutating func supplyMissingReadings(usingMeCab: Bool, otherColumns: [String]) {
        let placeholders: Set = ["-", "−", "－", "?", "#N/A", "N/A", "NULL", "null"]
        for position in readings.indices
        where readings[position].utf8.count <= 4 && placeholders.contains(readings[position]) {
            readings[position] = ""
        }
        let lacking = names.indices.filter {
            readings[$0].isEmpty && names[$0].unicodeScalars.contains(where: \.isKanji)
        }
        guard let first = lacking.first else { return }
        let remedy =
            "--reading-column"
            + (otherColumns.isEmpty ? "" : " (perhaps \(otherColumns.prefix(4).joined(separator: " or ")))")
        guard usingMeCab, let found = MeCab.readings(of: lacking.map { names[$0] }) else {
            return warnings.append(
                "no reading for \(lacking.count.counting("name")) with kanji, such as \(quoted(names[first])). They cannot be "
                    + "found or converted from kana. Name a column with \(remedy)"
                    + (usingMeCab ? ", or install MeCab (Debian: mecab mecab-ipadic-utf8)" : ""))
        }
        for (position, reading) in zip(lacking, found) { readings[position] = reading }
        warnings.append(
            "MeCab guessed the readings of \(lacking.count.counting("name")) that had none; \(remedy) is surer")
    }
}

extension DelimitedTable {
    /// Where every line is `1000 すし`, as `uniq -c` writes it, or `すし 1000`, the count gets a column of its own.
    fileprivate func splittingCounts() throws -> DelimitedTable {
        guard rowCount > 1, (0..<rowCount).allSatisfy({ width(ofRow: $0) == 1 }) else { return self }
        let lines = (0..<rowCount).map { self[$0, 0].split(separator: " ").map(String.init) }
        let countsLead = lines.allSatisfy { $0.count > 1 && Int($0[0]) != nil }
        guard countsLead || lines.allSatisfy({ $0.count > 1 && Int($0[$0.count - 1]) != nil }) else { return self }
        var table = DelimitedTable()
        try table.appendRow(["query", "count"], line: 1)
        for (row, var words) in lines.enumerated() {
            let count = countsLead ? words.removeFirst() : words.removeLast()
            try table.appendRow([words.joined(separator: " "), count], line: line(ofRow: row))
        }
        return table
    }
}
