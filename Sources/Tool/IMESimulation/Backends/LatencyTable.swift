import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Latency {
    /// Reads lines of a text, a tab and its latency.
    package static func table(in file: TextFile) throws -> [ExactText: Double] {
        var table = [ExactText: Double]()
        var isFirst = true
        try file.forEachLine { line in
            defer { isFirst = false }
            let cells = line.tabSeparatedCells
            guard cells.count == 2 else {
                throw InputError("expected a text, a tab and milliseconds, found \(quoted(line))")
            }
            let text = cells[0]
            let value = Double(cell: cells[1].trimmed)?.plain ?? cells[1].trimmed
            if isFirst && ["ms", "latency", "latency_ms"].contains(value.lowercased()) { return }
            table[ExactText(text)] = try Double(milliseconds: value, for: "the latency of \(quoted(text))")
        }
        return table
    }
}
