import IMEMatching
import IMEPolicy
import IMESystem

/// Gathers a sheet's cells from its XML. A formula gives the value that was saved with it.
struct SheetReader {
    private typealias Cell = DelimitedTable.SavedCell

    private let strings: [Cell]
    private var rows: [(line: Int, cells: [Cell])] = []
    private var width = 0
    private var line = 0
    private var nextColumn = 0
    private var type: String?
    private var value: String?
    private var hasFormula = false
    private var inline = CellTextBuilder()
    /// One string can stand in any number of cells, so what they add up to has a limit too.
    private var size = 0

    init(strings: [DelimitedTable.SavedCell]) { self.strings = strings }

    mutating func add(_ event: XMLReader.Event) throws(InputError) {
        do throws(InputError) {
            switch event {
            case .start("row", let attributes):
                line = min(max(line + 1, Int(attributes["r"] ?? "") ?? 0), Int(Int32.max))
                nextColumn = 0
            case .start("c", let attributes):
                nextColumn = attributes["r"].flatMap(Self.column) ?? nextColumn
                type = attributes["t"]
                value = nil
                hasFormula = false
            case .start("f", _): hasFormula = true
            case .end("v", let text): value = text
            case .end("c", _): try endCell()
            case .start("mergeCell", let attributes): try fillDown(attributes["ref"] ?? "")
            case .start, .end: try inline.add(event)
            }
        } catch {
            throw InputError(error.cause, line: line)
        }
    }

    /// Every row is as wide as the widest, as it would be if the sheet were saved as CSV.
    func table() throws(InputError) -> DelimitedTable {
        var table = DelimitedTable()
        for row in rows {
            try table.appendRow(row.cells + repeatElement(Cell(), count: width - row.cells.count), line: row.line)
        }
        return table
    }

    private mutating func endCell() throws(InputError) {
        let cell = try takeCell()
        let column = nextColumn
        nextColumn += 1
        guard !cell.text.trimmed.isEmpty || cell.isUnsavedFormula else { return }
        if rows.last?.line != line { rows.append((line, [])) }
        width = max(width, column + 1)
        try Limit.columns.check(width)
        try Limit.valuesInFile.check(width * rows.count)
        try put(cell, row: rows.count - 1, column: column)
    }

    /// A merged range keeps its value in its first cell, and means it for each of its rows.
    private mutating func fillDown(_ range: String) throws(InputError) {
        let corners = range.split(separator: ":").map(String.init)
        let lines = corners.compactMap { Int($0.drop(while: \.isLetter)) }
        guard lines.count == 2, let column = Self.column(in: corners[0]) else { return }
        let top = rows.partitionPoint { $0.line >= lines[0] }
        guard top < rows.count, rows[top].line == lines[0], column < rows[top].cells.count else { return }
        let end = rows[(top + 1)...].partitionPoint { $0.line > lines[1] }
        var cell = rows[top].cells[column]
        cell.isMergedWithAbove = true
        for row in top + 1..<end { try put(cell, row: row, column: column) }
    }

    private mutating func put(_ cell: Cell, row: Int, column: Int) throws(InputError) {
        size += 1 + cell.text.utf8.count + (cell.furigana?.utf8.count ?? 0)
        guard size <= Deflate.limit else { throw Deflate.tooLarge }
        while rows[row].cells.count <= column { rows[row].cells.append(Cell()) }
        rows[row].cells[column] = cell
    }

    private mutating func takeCell() throws(InputError) -> Cell {
        let own = inline.take()
        let text = value ?? ""
        // A formula that gives the empty text is saved with the type `str` and an empty value.
        if hasFormula, text.isEmpty, own.text.isEmpty, value == nil || type != "str" {
            return Cell(isUnsavedFormula: true)
        }
        switch type {
        case "inlineStr" where text.isEmpty: return own
        case "b": return Cell(text: text == "1" ? "TRUE" : "FALSE")
        case "s" where !text.isEmpty:
            guard let index = Int(text.trimmed), strings.indices.contains(index) else {
                throw InputError("a cell refers to a string that the workbook lacks, so it is damaged")
            }
            return strings[index]
        default: return Cell(text: text.unescapingForExcel)
        }
    }

    /// 27 for `AB12`.
    private static func column(in reference: String) -> Int? {
        let letters = reference.utf8.prefix { (0x41...0x5A).contains($0) }.prefix(4)
        return letters.isEmpty ? nil : letters.reduce(0) { $0 * 26 + Int($1) - 0x40 } - 1
    }
}
