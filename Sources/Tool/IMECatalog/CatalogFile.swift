import IMEMatching
import IMEPolicy
import IMESupport

extension Catalog {
    package init(file: TextFile, options: Options = Options()) throws {
        try self.init(SourceTable(file: file, options: options), options: options)
    }

    /// From a file's bytes as they stand: text, a workbook or an archive.
    package init(name: String, bytes: [UInt8], options: Options = Options()) throws {
        try self.init(SourceTable(name: name, bytes: bytes, options: options), options: options)
    }

    init(_ source: SourceTable, options: Options) throws {
        var source = source
        var options = options
        if options.nameColumn == nil, options.hasHeader != true, let list = JapanPostList(source.cells) {
            let warnings = source.warnings
            source = try list.table(from: source.cells, fileName: source.fileName)
            source.warnings.insert(contentsOf: warnings, at: 0)
        }
        options.hasHeader = source.hasHeader ?? options.hasHeader
        self.init(tagSeparator: options.tagSeparator, notes: source.warnings)
        try InputError.locating(file: source.fileName) { try read(source, options: options) }
        for index in notes.indices where notes[index].file == nil { notes[index].file = source.fileName }
    }

    private mutating func read(_ source: SourceTable, options: Options) throws {
        let table = source.cells
        guard table.rowCount > 0 else { throw InputError("the \(options.isQueryList ? "log" : "catalog") has no rows") }
        let layout = try CatalogLayout(table: table, options: options)
        if !source.hasOwnHeader { notes += layout.notes }
        let rows = try dataRows(of: table, layout: layout, isQueryList: options.isQueryList)
        func column(_ index: Int) -> Column {
            Column(name: layout.headers[index], cells: rows.map { table[$0, index] })
        }
        names = column(layout.name).cells
        readings = layout.reading.map { column($0).cells } ?? Array(repeating: "", count: rows.count)
        facets = layout.headers.indices.filter { $0 != layout.name && $0 != layout.reading }.map(column)
        func origin(_ index: Int) -> (Int, String?) { (index, layout.headerRow.map { _ in layout.headers[index] }) }
        nameOrigin = origin(layout.name)
        readingOrigin = layout.reading.map(origin)
        searchedColumns = layout.searched.map(column)
        targets = layout.target.map { column($0).cells }
        let isRequired = options.weightColumn != nil || options.isQueryList
        weights = try layout.weight.flatMap {
            try numbers(in: column($0), lines: rows.map(table.line), isRequired: isRequired)
        }
        drawWeights = try layout.draw.flatMap {
            $0 == layout.weight ? weights : try numbers(in: column($0), lines: rows.map(table.line), isRequired: true)
        }
        clearPlaceholderReadings()
        for (position, row) in rows.enumerated() where !source.furigana.isEmpty && readings[position].isEmpty {
            // Text that was pasted into a cell has no furigana, so they may cover only part of a name.
            let furigana = source.furigana[CellPlace(line: table.line(ofRow: row), column: layout.name)] ?? ""
            if !furigana.unicodeScalars.contains(where: \.isKanji) { readings[position] = furigana }
        }
        supplyMissingReadings(usingMeCab: options.usesMeCab, otherColumns: layout.unusedKanaColumns)
    }

    private mutating func dataRows(of table: DelimitedTable, layout: CatalogLayout, isQueryList: Bool)
        throws(InputError) -> [Int]
    {
        var rows = [Int]()
        var nameless = [Int]()
        let width = layout.headers.count
        for row in layout.firstDataRow..<table.rowCount {
            let name = table[row, layout.name]
            // Google Analytics puts its total in a wider row with no query, and has words of its own for "unknown".
            if isQueryList, ["", "(not set)", "(other)", "(not provided)"].contains(name) {
                nameless.append(table.line(ofRow: row))
                continue
            }
            if table.width(ofRow: row) > width, table.cells(inRow: row)[width...].contains(where: { !$0.isEmpty }) {
                throw InputError(
                    "\(table.width(ofRow: row)) cells where the table has \(width); put quotes around a cell that has the "
                        + "delimiter in it, or set the delimiter to none for one name a line", settings: ["delimiter"],
                    line: table.line(ofRow: row))
            }
            // Files joined end to end repeat their header.
            if let header = layout.headerRow, ExactText(name) == ExactText(table[header, layout.name]),
                table.cells(inRow: row) == table.cells(inRow: header)
            {
                continue
            }
            if row == table.rowCount - 1 && Self.isFooter(table.cells(inRow: row), layout: layout) {
                notes.append(InputWarning("left out the last row, \(quoted(name)), as a footer"))
                continue
            }
            if name.isEmpty { nameless.append(table.line(ofRow: row)) } else { rows.append(row) }
        }
        let (file, lack) = isQueryList ? ("log", "query") : ("catalog", "name")
        guard !rows.isEmpty else { throw InputError("the \(file) has no rows with a \(lack)") }
        if let first = nameless.first {
            notes.append(
                InputWarning("left out \(nameless.count.counting("row")) without a \(lack), the first on line \(first)")
            )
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
        notes.append(InputWarning("\(cause) (line \(lines[bad])), so rows are not ranked by that column"))
        return nil
    }

    private mutating func clearPlaceholderReadings() {
        let placeholders: Set = ["-", "−", "－", "?", "#N/A", "N/A", "NULL", "null"]
        for position in readings.indices
        where readings[position].utf8.count <= 4 && placeholders.contains(readings[position]) {
            readings[position] = ""
        }
    }

    private mutating func supplyMissingReadings(usingMeCab: Bool, otherColumns: [String]) {
        let lacking = names.indices.filter {
            readings[$0].isEmpty && names[$0].unicodeScalars.contains(where: \.isKanji)
        }
        guard let first = lacking.first else { return }
        let column =
            "a column of readings"
            + (otherColumns.isEmpty ? "" : ", perhaps \(otherColumns.prefix(4).joined(separator: " or ")),")
        guard usingMeCab, let found = MeCab.readings(of: lacking.map { names[$0] }) else {
            let cause =
                "no reading for \(lacking.count.counting("name")) with kanji, such as \(quoted(names[first])). They cannot be "
                + "found or converted from kana; "
                + (usingMeCab ? "MeCab (Debian: mecab mecab-ipadic-utf8) or " : "") + "\(column) would mend that"
            return notes.append(InputWarning(cause, settings: ["readingColumn"]))
        }
        for (position, reading) in zip(lacking, found) { readings[position] = reading }
        let cause = "MeCab guessed the readings of \(lacking.count.counting("name")) that had none; \(column) is surer"
        notes.append(InputWarning(cause, settings: ["readingColumn"]))
    }
}
