import IMEMatching
import IMEPolicy
import IMESupport

/// Rows of text cells: CSV with commas, tabs or semicolons, or a plain list. Blank rows are left out, and cells are
/// trimmed and in NFC unless the reader asks to keep them as they stand.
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

    private var cells: [String] = []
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

    init() {}

    package init(file: TextFile, delimiter: Delimiter? = nil, trimsCells: Bool = true) throws {
        let delimiter = delimiter ?? Self.detectDelimiter(in: file)
        try file.locating {
            try file.bytes.withUnsafeBufferPointer { bytes in
                var scanner = CellScanner(bytes: bytes, delimiter: delimiter.byte, trimsCells: trimsCells)
                // Excel's hint at the delimiter is not a row.
                if Self.declaredDelimiter(in: file) != nil { scanner.skipLine() }
                try read(from: &scanner, rowLimit: .max)
            }
        }
    }

    mutating func appendRow(_ row: [String], line: Int) throws(InputError) {
        cells += row
        try endRow(line: line)
    }

    private var unfinishedWidth: Int { cells.count - rowStarts[rowCount] }

    private mutating func read(from scanner: inout CellScanner, rowLimit: Int) throws(InputError) {
        while !scanner.isAtEnd && rowCount < rowLimit {
            let line = scanner.line
            let start = cells.count
            repeat {
                cells.append(try scanner.cell())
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
        if cells[start...].allSatisfy(\.isEmpty) { return cells.removeSubrange(start...) }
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
                var scanner = CellScanner(bytes: bytes, delimiter: delimiter.byte, trimsCells: true)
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

private struct CellScanner {
    let bytes: UnsafeBufferPointer<UInt8>
    let delimiter: UInt8
    let trimsCells: Bool
    var position = 0
    var line = 1

    private static let quote = UInt8(ascii: "\"")
    var isAtEnd: Bool { position >= bytes.count }
    private var isAtCellEnd: Bool { isAtEnd || bytes[position] == delimiter || bytes[position] == 0x0A }

    mutating func skipLine() {
        position = (bytes[position...].firstIndex(of: 0x0A) ?? bytes.count) + 1
        line += 1
    }

    /// Steps past the end of a cell, and says whether the row goes on.
    mutating func takeDelimiter() -> Bool {
        defer { position += 1 }
        if !isAtEnd && bytes[position] != 0x0A { return true }
        line += 1
        return false
    }

    mutating func cell() throws(InputError) -> String {
        let start = position
        let startLine = line
        skipSpaces()
        if !isAtEnd && bytes[position] == Self.quote {
            if let text = try quotedCell() { return text }
            // A quote that closes early, as in `"Best" ramen`, is part of the text.
            position = start
            line = startLine
        }
        while !isAtCellEnd { position += 1 }
        return try text(UnsafeBufferPointer(rebasing: bytes[start..<position]))
    }

    private mutating func quotedCell() throws(InputError) -> String? {
        let startLine = line
        var content: [UInt8] = []
        while true {
            position += 1
            if delimiter == 0x0A && isAtCellEnd { return nil }
            if isAtEnd { throw InputError("a quote opens here and never closes", line: startLine) }
            if bytes[position] == Self.quote {
                position += 1
                if isAtEnd || bytes[position] != Self.quote { break }
            }
            if bytes[position] == 0x0A { line += 1 }
            content.append(bytes[position])
        }
        skipSpaces()
        if isAtCellEnd { return try content.withUnsafeBufferPointer { buffer throws(InputError) in try text(buffer) } }
        if line > startLine {
            throw InputError("a quote opens here and does not close at the end of a cell", line: startLine)
        }
        return nil
    }

    private mutating func skipSpaces() {
        while !isAtEnd && bytes[position] == 0x20 { position += 1 }
    }

    private func text(_ cell: UnsafeBufferPointer<UInt8>) throws(InputError) -> String {
        do { try Limit.cellLength.check(cell.count) } catch { throw InputError(error.cause, line: line) }
        let text = String(decoding: cell, as: UTF8.self)
        if Self.isTidy(cell) || !trimsCells { return text }
        return text.trimmed.nfc
    }

    /// True for most cells, judged from the bytes alone: nothing to trim, and nothing that NFC could change.
    private static func isTidy(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        if cell.first ?? 0x21 <= 0x20 || cell.last ?? 0x21 <= 0x20 { return false }
        for index in cell.indices where cell[index] >= 0xC0 {
            switch cell[index] {
            case 0xE4...0xE9: continue
            case 0xE3
            where cell[index + 1] != 0x80 && !(cell[index + 1] == 0x82 && (0x99...0x9A).contains(cell[index + 2])):
                continue
            default: return false
            }
        }
        return true
    }
}
