import IMEMatching
import IMEPolicy

extension Catalog {
    /// The file's columns in order, and which of them gave the names and the readings.
    struct FileColumns: Sendable {
        let columns: [Column]
        /// Nil if it had no header.
        let headers: [String]?
        let name: Int
        let reading: Int?
    }

    /// The names as the file spells them.
    package var savedNames: [String] { file.map { $0.columns[$0.name].savedCells } ?? names }

    /// The readings as the file spells them. Where it had none, every guess or Excel's furigana.
    package var savedReadings: [String] {
        let saved = file.flatMap { file in file.reading.map { file.columns[$0].savedCells } } ?? readings
        return saved.indices.map { position in
            if guesses[position] != nil { return everyReading(at: position) }
            return saved[position].trimmed.isEmpty && !readings[position].isEmpty ? readings[position] : saved[position]
        }
    }

    /// Every column as the file has it, in its order and under its header. Readings that it lacked come last.
    package var savedColumns: [(header: String, cells: [String])] {
        guard let file else { return [("name", names), ("reading", readings)] }
        var columns = file.columns.indices.map { index in
            let role = index == file.name ? "name" : index == file.reading ? "reading" : file.columns[index].name
            let cells = index == file.reading ? savedReadings : file.columns[index].savedCells
            return (header: file.headers?[index] ?? role, cells: cells)
        }
        if file.reading == nil {
            let isTaken = file.columns.contains { Header.key($0.name) == "reading" }
            columns.append((isTaken ? columns[file.name].header + "_reading" : "reading", savedReadings))
        }
        return columns
    }
}

extension Catalog.Column {
    package var savedCells: [String] {
        untidyCells.reduce(into: cells) { cells, untidy in cells[untidy.key] = untidy.value }
    }
}
