import IMEPolicy
import IMESupport

/// Reads CSV a cell at a time, and gives each as it was saved.
struct CellScanner {
    let file: TextFile
    let bytes: UnsafeBufferPointer<UInt8>
    let delimiter: UInt8
    var position = 0
    var line = 1
    /// Whether the last cell is known to need no trimming or normalising.
    var wasTidy = false

    private static let quote = UInt8(ascii: "\"")
    var isAtEnd: Bool { position >= bytes.count }
    private var isAtCellEnd: Bool { isAtEnd || bytes[position] == delimiter || bytes[position] == 0x0A }

    mutating func skipLine() {
        position = (bytes[position...].firstIndex(of: 0x0A) ?? bytes.count) + 1
        line += 1
    }

    /// Steps past the end of a cell, and says whether the row goes on.
    mutating func takeDelimiter() -> Bool {
        defer { position += 1 }
        if !isAtEnd && bytes[position] != 0x0A { return true }
        line += 1
        return false
    }

    mutating func cell() throws(InputError) -> String {
        let start = position
        let startLine = line
        skipSpaces()
        if !isAtEnd && bytes[position] == Self.quote {
            if let text = try quotedCell() { return text }
            // A quote that closes early, as in `"Best" ramen`, is part of the text.
            position = start
            line = startLine
        }
        while !isAtCellEnd { position += 1 }
        return try text(UnsafeBufferPointer(rebasing: bytes[start..<position]))
    }

    private mutating func quotedCell() throws(InputError) -> String? {
        let startLine = line
        var content: [UInt8] = []
        while true {
            position += 1
            if delimiter == 0x0A && isAtCellEnd { return nil }
            if isAtEnd { throw InputError("a quote opens here and never closes", line: startLine) }
            if bytes[position] == Self.quote {
                position += 1
                if isAtEnd || bytes[position] != Self.quote { break }
            }
            if bytes[position] == 0x0A {
                content += file.savedEnd(ofLine: line).utf8
                line += 1
            } else {
                content.append(bytes[position])
            }
        }
        skipSpaces()
        if isAtCellEnd { return try content.withUnsafeBufferPointer { buffer throws(InputError) in try text(buffer) } }
        if line > startLine {
            throw InputError("a quote opens here and does not close at the end of a cell", line: startLine)
        }
        return nil
    }

    private mutating func skipSpaces() {
        while !isAtEnd && bytes[position] == 0x20 { position += 1 }
    }

    private mutating func text(_ cell: UnsafeBufferPointer<UInt8>) throws(InputError) -> String {
        do { try Limit.cellLength.check(cell.count) } catch { throw InputError(error.cause, line: line) }
        wasTidy = DelimitedTable.isTidy(cell)
        return String(decoding: cell, as: UTF8.self)
    }
}
