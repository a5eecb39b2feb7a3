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
        try InputError.locating(file: source.fileName) { try source.separateTablesSideBySide(options: options) }
        let keepsTotalsAndNotes = options.hasHeader == true || options.hasNumberedColumn
        options.hasHeader = source.hasHeader ?? options.hasHeader
        self.init(tagSeparator: options.tagSeparator, notes: source.warnings)
        try InputError.locating(file: source.fileName) {
            try read(source, options: options, keepsTotalsAndNotes: keepsTotalsAndNotes)
        }
        for index in notes.indices where notes[index].file == nil { notes[index].file = source.fileName }
    }

    private mutating func read(_ source: SourceTable, options: Options, keepsTotalsAndNotes: Bool) throws {
        let table = source.cells
        guard table.rowCount > 0 else { throw InputError("the \(options.isQueryList ? "log" : "catalog") has no rows") }
        let layout = try CatalogLayout(table: table, options: options)
        if !source.hasMadeUpHeader { notes += layout.notes }
        let data = try DataRows(
            of: table, layout: layout, isQueryList: options.isQueryList, keepsTotalsAndNotes: keepsTotalsAndNotes)
        let rows = data.rows
        notes += data.notes
        var columns = layout.headers.indices.map { Column(layout.headers[$0], at: $0, of: table, rows: rows) }
        for index in columns.indices where index != layout.weight && index != layout.draw {
            for (position, further) in data.continuations {
                columns[index].add(tags: further.map { table[$0, index] }, at: position, separator: tagSeparator)
            }
        }
        names = columns[layout.name].cells
        readings = layout.reading.map { columns[$0].cells } ?? Array(repeating: "", count: rows.count)
        searchedColumns = layout.searched.map { columns[$0] }
        targets = layout.target.map { columns[$0].cells }
        let isRequired = options.weightColumn != nil || options.isQueryList
        weights = try layout.weight.flatMap {
            try numbers(in: columns[$0], lines: rows.map(table.line), isRequired: isRequired)
        }
        drawWeights = try layout.draw.flatMap {
            $0 == layout.weight ? weights : try numbers(in: columns[$0], lines: rows.map(table.line), isRequired: true)
        }

        clearPlaceholderReadings()
        takeMarkedGuesses(from: columns)
        var readingIndex = layout.reading
        if let index = readingIndex, mendSortKeys(under: layout.headers[index], options: options) { readingIndex = nil }
        for (position, row) in rows.enumerated() where readings[position].isEmpty {
            // Text that was pasted into a cell has no furigana, so they may cover only part of a name.
            let furigana = table.saved(row: row, column: layout.name)?.furigana ?? ""
            if !furigana.hasKanji { readings[position] = furigana }
        }
        guessMissingReadings(options: options, otherColumns: layout.unusedKanaColumns)
        facets = columns.indices.filter { $0 != layout.name && $0 != readingIndex }.map { columns[$0] }
        file = FileColumns(columns: columns, headers: layout.savedHeaders, name: layout.name, reading: readingIndex)
    }

    private mutating func numbers(in column: Column, lines: [Int], isRequired: Bool) throws(InputError) -> [Double]? {
        let numbers = column.cells.map { $0.isEmpty ? 0 : Double(cell: $0) }
        guard let bad = numbers.firstIndex(of: nil) else { return numbers.compactMap { $0 } }
        let cause = "\(column.name) \(quoted(column.cells[bad])) is not a number"
        if isRequired { throw InputError(cause, line: lines[bad]) }
        notes.append(InputWarning("\(cause) (line \(lines[bad])), so rows are not ranked by that column"))
        return nil
    }
}

extension Catalog.Column {
    fileprivate init(_ name: String, at column: Int, of table: DelimitedTable, rows: [Int]) {
        self.init(name: name, cells: rows.map { table[$0, column] })
        guard table.hasSavedCells(inColumn: column) else { return }
        for (position, row) in rows.enumerated() {
            if let saved = table.saved(row: row, column: column) { untidyCells[position] = saved.text }
        }
    }

    fileprivate mutating func add(tags: [String], at position: Int, separator: Character) {
        let all = ([cells[position]] + tags).filter { !$0.isEmpty }.withoutRepeats
        guard all != [cells[position]] else { return }
        cells[position] = all.joined(separator: String(separator))
        untidyCells[position] = nil
    }
}
