import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// An app's log as CSV: a time, the text and the marked range in UTF-16 units, for every edit.
enum FieldLog {
    private enum Column: String, CaseIterable {
        case time, text, id, target
        case start = "marked_start"
        case end = "marked_end"
        case length = "marked_length"

        init?(header: String) {
            let name = header.trimmed.folded.filter(\.isLetter)
            let aliases: [String: Column] = [
                "t": .time, "ms": .time, "timems": .time, "timestamp": .time, "value": .text, "start": .start,
                "end": .end, "location": .start, "markedlocation": .start, "length": .length, "trace": .id,
            ]
            guard let column = aliases[name] ?? Self.allCases.first(where: { $0.rawValue.filter(\.isLetter) == name })
            else { return nil }
            self = column
        }
    }

    static func traces(in file: TextFile, name: String) throws -> [Trace] {
        let table = try DelimitedTable(file: file, trimsCells: false)
        let headerRow = (0..<min(table.rowCount, 30)).first { row in
            Set(table.cells(inRow: row).compactMap(Column.init(header:))).isSuperset(of: [.time, .text])
        }
        let columns = headerRow.map { table.cells(inRow: $0).map(Column.init(header:)) } ?? []
        guard let headerRow, columns.contains(.start), columns.contains(.end) || columns.contains(.length) else {
            throw file.error(
                "expected DOM events as JSON Lines, or CSV with the header time,text,marked_start,marked_end (or marked_length)",
                line: table.rowCount > 0 ? table.line(ofRow: headerRow ?? 0) : 1)
        }
        var traces = [Trace]()
        var positions = [String: Int]()
        for row in headerRow + 1..<table.rowCount where table.cells(inRow: row) != table.cells(inRow: headerRow) {
            if table.cells(inRow: row).allSatisfy(\.trimmed.isEmpty) { continue }
            func cell(_ column: Column) -> String? {
                // Spaces in the text count, apart from one that the header also has after its delimiter.
                columns.firstIndex(of: column).map { index in
                    let isPadded = table[headerRow, index].hasPrefix(" ") && table[row, index].hasPrefix(" ")
                    return String(table[row, index].dropFirst(isPadded ? 1 : 0))
                }
            }
            try file.locating(line: table.line(ofRow: row)) {
                guard table.width(ofRow: row) == columns.count else {
                    throw InputError(
                        "\(table.width(ofRow: row).counting("cell")) where the header has \(columns.count)")
                }
                let id = cell(.id).map(\.trimmed.nfc).flatMap { $0.isEmpty ? nil : $0 } ?? name
                let position = positions[id] ?? traces.count
                if position == traces.count { traces.append(Trace(id: id, events: [])) }
                positions[id] = position
                if let target = cell(.target)?.trimmed.nfc, !target.isEmpty { traces[position].target = target }
                guard let time = Double(cell: cell(.time)?.trimmed ?? "") else {
                    throw InputError("the time \(quoted(cell(.time) ?? "")) is not a number of milliseconds")
                }
                let text = cell(.text) ?? ""
                let range = try markedRange(start: cell(.start), end: cell(.end), length: cell(.length), in: text)
                try traces[position].events.appendLogged(FieldState(text: text, markedUTF16: range), at: time)
            }
        }
        return traces
    }

    /// No marked text is an empty cell, Android's -1, or Foundation's NSNotFound.
    private static func markedRange(start: String?, end: String?, length: String?, in text: String) throws
        -> Range<Int>?
    {
        func number(_ cell: String?) throws -> Double? {
            guard let cell = cell?.trimmed, !cell.isEmpty else { return nil }
            guard let value = Double(cell: cell), value == value.rounded() else {
                throw InputError("\(quoted(cell)) is not an offset")
            }
            return value
        }
        guard let first = try number(start), first >= 0, first < Double(Int32.max) else { return nil }
        let units = Array(text.utf16)
        guard let last = try number(end) ?? number(length).map({ first + $0 }), first <= last,
            last <= Double(units.count)
        else {
            throw InputError("the marked range does not fit \(quoted(text)), which is \(units.count) UTF-16 units long")
        }
        if [first, last].contains(where: { Int($0) < units.count && UTF16.isTrailSurrogate(units[Int($0)]) }) {
            throw InputError("the marked range cuts a character of \(quoted(text)) in two; offsets are UTF-16 units")
        }
        return Int(first)..<Int(last)
    }
}
