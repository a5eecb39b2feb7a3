import IMEMatching
import IMEPolicy

extension Double {
    /// A number as a spreadsheet may write it: `1,200`, `１２`, `0,5`.
    package init?(cell: String) {
        if let plain = Double(decimal: cell) {
            self = plain
            return
        }
        let parts = cell.folded.filter { $0 != " " }.split(separator: ",", omittingEmptySubsequences: false)
        let isGrouped = parts[0] != "0" && parts.dropFirst().allSatisfy { $0.prefix(while: \.isNumber).count == 3 }
        self.init(decimal: parts.joined(separator: isGrouped ? "" : "."))
    }
}

extension String {
    /// The cells of a line in a format that has tabs and no quoting, such as an IME's tables. A quote is an ordinary
    /// key there, so quotes are taken off only where a spreadsheet has plainly added them.
    package var tabSeparatedCells: [String] {
        var cells = unicodeScalars.split(separator: "\t", omittingEmptySubsequences: false).map { String($0).nfc }
        while cells.count > 2 && cells.last == "" { cells.removeLast() }
        func isQuoted(_ cell: String) -> Bool { cell.utf8.count >= 2 && cell.hasPrefix("\"") && cell.hasSuffix("\"") }
        let areAllQuoted = cells.allSatisfy(isQuoted)
        return cells.map { cell in
            guard isQuoted(cell) else { return cell }
            let parts = cell.dropFirst().dropLast().split(separator: "\"\"", omittingEmptySubsequences: false)
            return areAllQuoted || parts.count > 1 ? parts.joined(separator: "\"") : cell
        }
    }
}
