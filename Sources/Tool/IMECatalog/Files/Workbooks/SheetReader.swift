import IMEMatching
import IMEPolicy
import IMESystem

/// Gathers a sheet's cells from its XML. A formula gives the value that was saved with it.
struct SheetReader {
    private let strings: [CellText]
    private(set) var furigana: [CellPlace: String] = [:]
    private var rows: [(line: Int, cells: [String])] = []
    private var width = 0
    private var line = 0
    private var nextColumn = 0
    private var type: String?
    private var value = ""
    private var inline = CellText.Builder()
    /// One shared string can stand in any number of cells, so what they add up to has a limit too.
    private var size = 0

    init(strings: [CellText]) { self.strings = strings }

    mutating func add(_ event: XMLReader.Event) throws(InputError) {
        do throws(InputError) {
            switch event {
            case .start("row", let attributes):
                line = min(max(line + 1, Int(attributes["r"] ?? "") ?? 0), Int(Int32.max))
                nextColumn = 0
            case .start("c", let attributes):
                nextColumn = attributes["r"].flatMap(Self.column) ?? nextColumn
                type = attributes["t"]
                value = ""
            case .end("v", let text): value = text
            case .end("c", _): try endCell()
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
            try table.appendRow(row.cells + repeatElement("", count: width - row.cells.count), line: row.line)
        }
        return table
    }

    private mutating func endCell() throws(InputError) {
        let cell = try takeCell()
        let column = nextColumn
        nextColumn += 1
        guard !cell.text.isEmpty else { return }
        if rows.last?.line != line { rows.append((line, [])) }
        width = max(width, column + 1)
        size += cell.text.utf8.count + (cell.reading?.utf8.count ?? 0)
        try Limit.columns.check(width)
        try Limit.valuesInFile.check(width * rows.count)
        guard size <= Deflate.limit else { throw Deflate.tooLarge }
        let last = rows.count - 1
        while rows[last].cells.count <= column { rows[last].cells.append("") }
        rows[last].cells[column] = cell.text
        if let reading = cell.reading { furigana[CellPlace(line: line, column: column)] = reading }
    }

    private mutating func takeCell() throws(InputError) -> CellText {
        let own = inline.take()
        switch type {
        case "inlineStr" where value.isEmpty: return own
        case "b": return CellText(text: value == "1" ? "TRUE" : "FALSE")
        case "s" where !value.isEmpty:
            guard let index = Int(value.trimmed), strings.indices.contains(index) else {
                throw InputError("a cell refers to a string that the workbook lacks, so it is damaged")
            }
            return strings[index]
        default: return CellText(text: value.unescapingForExcel.trimmed.nfc)
        }
    }

    /// 27 for `AB12`.
    private static func column(in reference: String) -> Int? {
        let letters = reference.utf8.prefix { (0x41...0x5A).contains($0) }.prefix(4)
        return letters.isEmpty ? nil : letters.reduce(0) { $0 * 26 + Int($1) - 0x40 } - 1
    }
}
