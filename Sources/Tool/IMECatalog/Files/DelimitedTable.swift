import IMEMatching
import IMEPolicy
import IMESupport

/// Rows of text cells: CSV with commas, tabs or semicolons, or a plain list. Blank rows are left out, and cells are
/// trimmed and in NFC. Each can also be had as it was saved.
package struct DelimitedTable: Sendable {
    package enum Delimiter: String, CaseIterable, Sendable {
        case comma, tab, semicolon
        /// Each line is one cell.
        case none

        fileprivate var byte: UInt8 {
            switch self {
            case .comma: 0x2C
            case .tab: 0x09
            case .semicolon: 0x3B
            case .none: 0x0A
            }
        }
    }

    /// A cell as its file has it.
    struct SavedCell {
        var text = ""
        /// The kana that Excel remembers the text being typed as.
        var furigana: String?
        var isUnsavedFormula = false
        var isMergedWithAbove = false
    }

    private var cells: [String] = []
    /// The few cells that had more to them than their text in `cells`, by their index there.
    private var savedCells: [Int: SavedCell] = [:]
    /// The columns that have such a cell. Most have none, and then need no look-up.
    private var savedColumns: [Int] = []
    private var trimsCells = true
    private var rowStarts = [0]
    private var lines: [Int32] = []

    package var rowCount: Int { lines.count }
    package func line(ofRow row: Int) -> Int { Int(lines[row]) }
    package func width(ofRow row: Int) -> Int { rowStarts[row + 1] - rowStarts[row] }
    package func cells(inRow row: Int) -> [String] { Array(cells[rowStarts[row]..<rowStarts[row + 1]]) }

    /// Empty past the end of a short row.
    package subscript(row: Int, column: Int) -> String {
        column < width(ofRow: row) ? cells[rowStarts[row] + column] : ""
    }

    func hasSavedCells(inColumn column: Int) -> Bool { savedColumns.contains(column) }

    /// Nil where there is no more to the cell than its text.
    func saved(row: Int, column: Int) -> SavedCell? {
        hasSavedCells(inColumn: column) && column < width(ofRow: row) ? savedCells[rowStarts[row] + column] : nil
    }

    func savedText(row: Int, column: Int) -> String { saved(row: row, column: column)?.text ?? self[row, column] }

    func isFilled(row: Int, column: Int) -> Bool {
        !self[row, column].isEmpty || saved(row: row, column: column)?.isUnsavedFormula == true
    }

    init() {}

    package init(file: TextFile, delimiter: Delimiter? = nil, trimsCells: Bool = true) throws {
        self.trimsCells = trimsCells
        let delimiter = delimiter ?? Self.detectDelimiter(in: file)
        try file.locating {
            try file.bytes.withUnsafeBufferPointer { bytes in
                var scanner = CellScanner(file: file, bytes: bytes, delimiter: delimiter.byte)
                // Excel's hint at the delimiter is not a row.
                if Self.declaredDelimiter(in: file) != nil { scanner.skipLine() }
                try read(from: &scanner, rowLimit: .max)
            }
        }
    }

    mutating func appendRow(_ row: [String], line: Int) throws(InputError) {
        for text in row { append(text) }
        try endRow(line: line)
    }

    mutating func appendRow(_ row: [SavedCell], line: Int) throws(InputError) {
        for cell in row {
            if cell.furigana != nil || cell.isUnsavedFormula || cell.isMergedWithAbove {
                saveNext(cell)
            }
            append(cell.text)
        }
        try endRow(line: line)
    }

    /// Adds these columns of another table's rows.
    mutating func append(_ other: DelimitedTable, rows: Range<Int>, columns: [Int]) throws(InputError) {
        for row in rows {
            let cells = columns.map { other.saved(row: row, column: $0) ?? SavedCell(text: other[row, $0]) }
            try appendRow(cells, line: other.line(ofRow: row))
        }
    }

    private mutating func append(_ text: String) {
        guard trimsCells, !text.isEmpty, !text.withBytes(Self.isTidy) else { return cells.append(text) }
        let tidy = text.trimmed.nfc
        if ExactText(tidy) != ExactText(text), savedCells[cells.count] == nil { saveNext(SavedCell(text: text)) }
        cells.append(tidy)
    }

    private mutating func saveNext(_ cell: SavedCell) {
        savedCells[cells.count] = cell
        if !hasSavedCells(inColumn: unfinishedWidth) { savedColumns.append(unfinishedWidth) }
    }

    /// True for most cells, judged from the bytes alone: nothing to trim, and nothing that NFC could change.
    static func isTidy(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        if cell.first ?? 0x21 <= 0x20 || cell.last ?? 0x21 <= 0x20 { return false }
        for index in cell.indices where cell[index] >= 0xC0 {
            switch cell[index] {
            // These start the common kanji.
            case 0xE4...0xE9: continue
            // These are full-width Latin and half-width katakana.
            case 0xEF where (0xBC...0xBE).contains(cell[index + 1]): continue
            // These are kana, but not the full-width space and punctuation, nor the combining voicing marks.
            case 0xE3
            where cell[index + 1] != 0x80 && !(cell[index + 1] == 0x82 && (0x99...0x9A).contains(cell[index + 2])):
                continue
            default: return false
            }
        }
        return true
    }

    private var unfinishedWidth: Int { cells.count - rowStarts[rowCount] }

    private mutating func read(from scanner: inout CellScanner, rowLimit: Int) throws(InputError) {
        while !scanner.isAtEnd && rowCount < rowLimit {
            let line = scanner.line
            let start = cells.count
            repeat {
                let text = try scanner.cell()
                if scanner.wasTidy { cells.append(text) } else { append(text) }
                if cells.count - start > Limit.columns.maximum { break }
            } while scanner.takeDelimiter()
            try endRow(line: line)
        }
    }

    private mutating func endRow(line: Int) throws(InputError) {
        let start = rowStarts[rowCount]
        do {
            try Limit.columns.check(cells.count - start)
            try Limit.valuesInFile.check(cells.count)
            try Limit.rows.check(rowCount)
        } catch {
            throw InputError(error.cause, line: line)
        }
        if (start..<cells.count).allSatisfy({ cells[$0].isEmpty && savedCells[$0]?.isUnsavedFormula != true }) {
            for index in start..<cells.count { savedCells[index] = nil }
            return cells.removeSubrange(start...)
        }
        rowStarts.append(cells.count)
        lines.append(Int32(line))
    }

    private static func declaredDelimiter(in file: TextFile) -> Delimiter? {
        Delimiter.allCases.first { file.bytes.starts(with: Array("sep=".utf8) + [$0.byte, 0x0A]) }
    }

    /// The delimiter that splits the most rows into one same number of cells.
    private static func detectDelimiter(in file: TextFile) -> Delimiter {
        if let declared = declaredDelimiter(in: file) { return declared }
        let name = file.name.lowercased()
        let promised: Delimiter? = name.hasSuffix(".csv") ? .comma : name.hasSuffix(".tsv") ? .tab : nil
        var best: (delimiter: Delimiter, score: Double) = (promised ?? .none, 0)
        for delimiter in [Delimiter.tab, .comma, .semicolon] {
            var sample = DelimitedTable()
            file.bytes.withUnsafeBufferPointer { bytes in
                var scanner = CellScanner(file: file, bytes: bytes, delimiter: delimiter.byte)
                try? sample.read(from: &scanner, rowLimit: 200)
            }
            // A table that is too wide must be refused as one, not taken for a list of long names.
            if sample.unfinishedWidth > Limit.columns.maximum && sample.rowCount < 5 { return delimiter }
            let widths = (0..<sample.rowCount).map(sample.width)
            guard let usual = Dictionary(grouping: widths.filter { $0 > 1 }, by: { $0 }).values.map(\.count).max()
            else { continue }
            // A list of names may have a comma in some of them. A file that is named as a table gets more credit.
            let isTable = usual * 2 > widths.count || (promised != nil && widths[0] > 1) || delimiter == .tab
            let score = Double(usual) + Double(widths.max() ?? 0) / 2000
            if isTable && score > best.score { best = (delimiter, score) }
        }
        return best.delimiter
    }
}
