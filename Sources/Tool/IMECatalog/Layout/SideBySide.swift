import IMEMatching
import IMEPolicy

extension SourceTable {
    /// A run of columns with no empty column among them.
    private struct Block {
        let columns: Range<Int>
        let filledRows: [Int]
        /// The row that names a column of names, if there is one.
        var header: (row: Int, cells: [String])?

        init(_ columns: Range<Int>, of table: DelimitedTable, options: Catalog.Options) throws(InputError) {
            self.columns = columns
            filledRows = (0..<table.rowCount).filter { row in columns.contains { table.isFilled(row: row, column: $0) }
            }
            var top = DelimitedTable()
            try top.append(table, rows: 0..<min(table.rowCount, 200), columns: Array(columns))
            guard top.rowCount > 0, let row = TableSample(top).recognisedHeader(options: options),
                options.findsName(among: top.cells(inRow: row))
            else { return }
            header = (filledRows[row], top.cells(inRow: row))
        }

        var description: String { "\(columns.lowerBound + 1)" + (columns.count > 1 ? " to \(columns.upperBound)" : "") }

        /// Columns past an empty one still belong to the table if they start at its header and stay within its rows.
        func standsApart(from main: Block, headerRow: Int) -> Bool {
            let own = filledRows.filter { $0 >= headerRow }
            let mains = main.filledRows.filter { $0 >= headerRow }
            guard let last = own.last, own != mains else { return false }
            if own[0] != headerRow || last > mains[mains.count - 1] { return true }
            // A summary has no gaps, and stops early or has names of its own.
            let isShort = columns.count > 1 && own.count > 1 && own.count * 2 <= mains.count
            let hasNames = header?.cells.contains(where: Header.isKnown) == true
            return mains.starts(with: own) && (isShort || hasNames)
        }
    }

    /// A sheet may have a summary or a legend beside its list, or go on with the list in further columns.
    mutating func separateTablesSideBySide(options: Catalog.Options) throws(InputError) {
        guard hasHeader == nil, options.hasHeader != false, !options.hasNumberedColumn,
            cells.rowCount > 1, case let ranges = blockColumns(options: options), (2...20).contains(ranges.count)
        else { return }
        let blocks = try ranges.map { columns throws(InputError) in try Block(columns, of: cells, options: options) }
        // The main block is one with readings, and among those the longest.
        func merit(_ block: Block) -> (Int, Int) {
            let hasReadings = Header.readingColumn(in: block.header?.cells ?? [], ofName: nil) != nil
            return (hasReadings ? 1 : 0, block.filledRows.count)
        }
        guard let main = blocks.filter({ $0.header != nil }).max(by: { merit($0) < merit($1) }),
            let header = main.header
        else { return }
        let sequels = blocks.filter { $0.header?.cells == header.cells }
        let reading = readingColumn(outside: main, options: options)
        let apart = blocks.filter { block in
            let holdsReadings = reading.map(block.columns.contains) ?? false
            return !holdsReadings && block.header?.cells != header.cells
                && block.standsApart(from: main, headerRow: header.row)
        }
        var table = DelimitedTable()
        let note: String
        if sequels.count > 1 {
            for (index, block) in sequels.enumerated() {
                let first = (block.header?.row ?? 0) + (index == 0 ? 0 : 1)
                try table.append(cells, rows: first..<cells.rowCount, columns: Array(block.columns))
            }
            note = "read columns \(sequels.map(\.description).joined(separator: " and ")) as one list"
        } else if !apart.isEmpty {
            let kept = blocks.filter { block in !apart.contains { $0.columns == block.columns } }
            try table.append(cells, rows: 0..<cells.rowCount, columns: kept.flatMap(\.columns))
            note = "read the table in columns \(main.description), and not the one beside it in \(apart[0].description)"
        } else {
            return
        }
        cells = table
        warnings.append(InputWarning(note, settings: ["nameColumn"]))
    }

    /// Where the readings of a block's names are, if it has none itself.
    private func readingColumn(outside block: Block, options: Catalog.Options) -> Int? {
        guard let header = block.header else { return nil }
        let name = Header.nameColumn(in: header.cells, options: options)
        guard Header.readingColumn(in: header.cells, ofName: name) == nil else { return nil }
        return Header.readingColumn(
            in: cells.cells(inRow: header.row), ofName: name.map { block.columns.lowerBound + $0 })
    }

    /// The table is cut at its empty columns, or else where its header starts again.
    private func blockColumns(options: Catalog.Options) -> [Range<Int>] {
        let rows = 0..<cells.rowCount
        let width = rows.prefix(200).map(cells.width).max() ?? 0
        let runs = (0..<width).split { column in !rows.contains { cells.isFilled(row: $0, column: column) } }
        guard runs.count == 1, let run = runs.first, run.count > 1 else {
            return runs.map { $0.startIndex..<$0.endIndex }
        }
        guard let row = TableSample(cells).recognisedHeader(options: options) else { return [] }
        let header = run.map { cells[row, $0] }
        guard let period = header.dropFirst().firstIndex(of: header[0]), header.count.isMultiple(of: period),
            header.indices.allSatisfy({ header[$0] == header[$0 % period] })
        else { return [] }
        return stride(from: run.startIndex, to: run.endIndex, by: period).map { $0..<$0 + period }
    }
}
