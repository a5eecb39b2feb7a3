import IMEPolicy

/// A catalog's cell may list several readings, as in にほんばし、にっぽんばし.
package enum Readings {
    /// Each string is the forms of one mark.
    package static let separators = ["、,，､", "/／", "|｜", ";；", "\n\r"]

    /// Quick, and false for a cell of full-width kana, whose UTF-8 is all E3 81 to E3 83.
    @inline(__always)
    static func mayListSeveral(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        stride(from: 0, to: bytes.count, by: 3).contains { bytes[$0] != 0xE3 || !(0x81...0x83).contains(bytes[$0 + 1]) }
    }

    /// A mark that the name has too is part of the reading, and separates nothing. An empty cell gives one empty reading.
    package static func split(_ cell: String, name: String) -> [String] {
        guard cell.withBytes(mayListSeveral) else { return [cell] }
        let marks = separators.map(\.unicodeScalars).filter { !$0.contains(where: name.unicodeScalars.contains) }
            .joined()
        let parts = cell.unicodeScalars.split(whereSeparator: marks.contains).map(String.init)
        return parts.isEmpty ? [cell] : parts
    }
}
