import IMEUnicode

/// A catalog's cell may list several readings, as in にほんばし、にっぽんばし.
package enum Readings {
    /// Each string is the forms of one mark.
    package static let separators = ["、,，､", "/／", "|｜", ";；", "\n\r"]

    /// A mark that the name has too is part of the reading, and separates nothing. An empty cell gives one empty reading.
    package static func split(_ cell: String, name: String) -> [String] {
        if cell.unicodeScalars.allSatisfy(\.isKana) { return [cell] }
        let marks = separators.map(\.unicodeScalars).filter { !$0.contains(where: name.unicodeScalars.contains) }
            .joined()
        let parts = cell.unicodeScalars.split(whereSeparator: marks.contains).map(String.init)
        return parts.isEmpty ? [cell] : parts
    }
}
