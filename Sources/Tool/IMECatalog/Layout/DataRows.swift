import IMEMatching
import IMEPolicy

/// Which rows under the header are entries, and not totals, notes or the header again.
struct DataRows {
    private(set) var rows: [Int] = []
    /// By an entry's position, the further rows that its name is merged over.
    private(set) var continuations: [Int: [Int]] = [:]
    private(set) var notes: [InputWarning] = []

    private let table: DelimitedTable
    private let layout: CatalogLayout
    private let isQueryList: Bool

    private static let totals = ["合計", "総計", "総合計", "計", "総数", "total", "grandtotal"]
    private static let subtotals = ["小計", "subtotal"]
    private static let noteMarks = ["※", "(注", "注)", "注:", "注1", "出典", "出所", "資料:"]

    init(of table: DelimitedTable, layout: CatalogLayout, isQueryList: Bool, keepsTotalsAndNotes: Bool)
        throws(InputError)
    {
        self.table = table
        self.layout = layout
        self.isQueryList = isQueryList
        let all = layout.firstDataRow..<table.rowCount
        // Once the notes have started, every further row of one cell belongs to them.
        let loneCells = all.reversed().prefix(20).prefix { table.cells(inRow: $0).count { !$0.isEmpty } == 1 }
        let end = loneCells.last { !keepsTotalsAndNotes && startsNotes($0) } ?? all.upperBound
        var nameless = [Int]()
        var totals = [Int]()
        for row in all.lowerBound..<end {
            let name = table[row, layout.name]
            // Google Analytics puts its total in a wider row with no query, and has words of its own for "unknown".
            if isQueryList, ["", "(not set)", "(other)", "(not provided)"].contains(name) {
                nameless.append(row)
            } else if !keepsTotalsAndNotes, row == end - 1 || !hasKanaReading(row), mayBeTotal(row),
                isTotal(row, among: all.lowerBound..<end)
            {
                totals.append(row)
            } else if !repeatsHeader(row) {
                try checkWidth(ofRow: row)
                if name.isEmpty {
                    nameless.append(row)
                } else if table.saved(row: row, column: layout.name)?.isMergedWithAbove == true,
                    !rows.isEmpty
                {
                    continuations[rows.count - 1, default: []].append(row)
                } else {
                    rows.append(row)
                }
            }
        }
        try checkFormulas(in: all)
        let file = isQueryList ? "log" : "catalog"
        let entry = isQueryList ? "query" : "name"
        guard !rows.isEmpty else { throw InputError("the \(file) has no rows with a \(entry)") }
        note(leavingOut: nameless, "without a \(entry)")
        note(leavingOut: totals, "of totals", canBeKept: true)
        note(leavingOut: Array(end..<all.upperBound), "of notes under the table", canBeKept: true)
    }

    private mutating func note(leavingOut rows: [Int], _ kind: String, canBeKept: Bool = false) {
        guard let first = rows.first else { return }
        let cause = "left out \(rows.count.counting("row")) \(kind), the first on line \(table.line(ofRow: first))"
        let remedy = "; to keep such rows, set the header to yes or give the names' column by number"
        notes.append(
            canBeKept ? InputWarning(cause + remedy, settings: ["header", "nameColumn"]) : InputWarning(cause))
    }

    private func checkWidth(ofRow row: Int) throws(InputError) {
        let width = layout.headers.count
        guard table.width(ofRow: row) > width, table.cells(inRow: row)[width...].contains(where: { !$0.isEmpty }) else {
            return
        }
        throw InputError(
            "\(table.width(ofRow: row)) cells where the table has \(width); put quotes around a cell that has the "
                + "delimiter in it, or set the delimiter to none for one name a line", settings: ["delimiter"],
            line: table.line(ofRow: row))
    }

    /// A program that writes a workbook leaves its formulas for a spreadsheet to work out.
    private mutating func checkFormulas(in all: Range<Int>) throws(InputError) {
        for column in layout.headers.indices where table.hasSavedCells(inColumn: column) {
            guard
                let row = all.first(where: {
                    table.saved(row: $0, column: column)?.isUnsavedFormula == true && !isTotal($0, among: all)
                })
            else { continue }
            let cause = "\(layout.headers[column]) has a formula with no saved value"
            let remedy = "open the workbook in a spreadsheet and save it again"
            let line = table.line(ofRow: row)
            if column == layout.name { throw InputError("\(cause); \(remedy)", settings: ["nameColumn"], line: line) }
            notes.append(InputWarning("\(cause), which counts as empty; \(remedy)", line: line))
        }
    }

    /// Files joined end to end repeat their header.
    private func repeatsHeader(_ row: Int) -> Bool {
        guard let header = layout.headerRow else { return false }
        return (header..<layout.firstDataRow).contains {
            ExactText(table[row, layout.name]) == ExactText(table[$0, layout.name])
                && table.cells(inRow: row) == table.cells(inRow: $0)
        }
    }

    /// Notes start at a remark or a source, at psql's count of rows, or at the fence that closes a Markdown table.
    private func startsNotes(_ row: Int) -> Bool {
        let text = table.cells(inRow: row).joined()
        if text == "```" || text.isRowCount { return true }
        // If the row above has only one cell too, this row may be a name.
        let followsFullRow = row > layout.firstDataRow && table.cells(inRow: row - 1).count { !$0.isEmpty } > 1
        guard followsFullRow, Self.noteMarks.contains(where: text.folded.hasPrefix) else { return false }
        // `出典,` may be an entry without a reading, unless something sets it apart from the entries.
        let followsBlank = table.line(ofRow: row) > table.line(ofRow: row - 1) + 1
        let isNarrow = table.width(ofRow: row) < layout.headers.count
        return followsBlank || isNarrow || isTotal(row - 1, among: layout.firstDataRow..<row)
    }

    /// The first byte is enough, since the UTF-8 of every full-width kana starts with E3.
    private func hasKanaReading(_ row: Int) -> Bool {
        layout.reading.map { table[row, $0].utf8.first == 0xE3 } ?? false
    }

    /// A quick test that spares nearly every entry the slower `isTotal`.
    private func mayBeTotal(_ row: Int) -> Bool {
        func mayBeLabel(_ cell: String) -> Bool {
            let endsLikeTotal = cell.utf8.last == UInt8(ascii: "l") || cell.utf8.last == UInt8(ascii: "L")
            return endsLikeTotal || cell.unicodeScalars.contains { $0 == "計" || $0 == "総" }
        }
        return layout.headers.count > 1 && (mayBeLabel(table[row, 0]) || mayBeLabel(table[row, layout.name]))
    }

    /// 合計 can be a word in a glossary or a query, so it takes some further sign.
    private func isTotal(_ row: Int, among all: Range<Int>) -> Bool {
        let cells = table.cells(inRow: row)
        let words = cells.filter { !$0.isEmpty && !$0.isAmount }.map(\.labelAlone)
        let isSubtotal = words.contains { Self.subtotals.contains(where: $0.hasSuffix) }
        // 原価合計 may be an entry, unless it is the sum of all the rest.
        let isNamedSum =
            words.contains { $0.hasSuffix("合計") }
            && (row == all.last && isSum(row, of: all.dropLast())
                || row == all.first && isSum(row, of: all.dropFirst()))
        guard isSubtotal || isNamedSum || words.contains(where: Self.totals.contains) else { return false }
        if row == all.last, Self.totals.contains(table[row, layout.name].labelAlone), isSum(row, of: all.dropLast()) {
            return true
        }
        let lacksReading = layout.reading.map { table[row, $0].isAmount } ?? false
        if words.count > 1 {
            // A total has other words beside it only where a merged cell reaches down into its row.
            let name = table[row, layout.name].labelAlone
            return !isQueryList && (table[row, layout.name].isAmount || (lacksReading && ["小計", "合計"].contains(name)))
        }
        if row == all.last || (row == all.first && isSum(row, of: all.dropFirst())) { return true }
        return !isQueryList && (isSubtotal || lacksReading || cells.contains(""))
    }

    private func isSum(_ row: Int, of others: Range<Int>) -> Bool {
        others.count > 1
            && layout.headers.indices.contains { column in
                Double(cell: table[row, column]) == others.reduce(0) { $0 + (Double(cell: table[$1, column]) ?? 0) }
            }
    }
}

extension String {
    /// Whether it is like 12, 4件 or ¥1,200, or is a dash or nothing in place of such an amount.
    fileprivate var isAmount: Bool {
        let rest = folded.drop { "\\$-".contains($0) }
        return rest.isEmpty
            || (rest.first?.isASCII == true && rest.first?.isNumber == true && rest.count(where: \.isLetter) <= 2)
    }

    /// 合計 for 合　計, 【合計】 and 合計（4件）.
    fileprivate var labelAlone: String { String(Header.key(self).prefix { !($0.isASCII && $0.isNumber) }) }
}
