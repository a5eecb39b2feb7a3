import IMEMatching
import IMEPolicy
import IMESupport

extension String {
    /// Whether a spreadsheet would run it.
    var isFormula: Bool {
        trimmed.unicodeScalars.first.map { "=+-@".unicodeScalars.contains($0.halfWidthASCII) } ?? false
    }

    var inCSVQuotes: String { "\"" + unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\"" }

    /// For a report: always quoted, and with an apostrophe before a formula.
    var csvCell: String { (printable.isFormula ? "'" + printable : printable).inCSVQuotes }
}
