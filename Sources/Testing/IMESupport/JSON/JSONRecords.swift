import IMEMatching
import IMEPolicy

extension TextFile {
    /// The first byte that is not white space.
    package var firstMark: Unicode.Scalar? { bytes.first { $0 > 0x20 }.map { Unicode.Scalar($0) } }

    /// Reads JSON Lines, or the same records saved as one list or spread over several lines by a formatter.
    package func jsonRecords<Record: Sendable>(
        _ read: @Sendable (JSON) throws -> Record
    ) throws -> [(line: Int, record: Record)] {
        @Sendable func record(at line: Int, _ json: () throws -> JSON) throws -> (line: Int, record: Record) {
            try locating(line: line) {
                let json = try json()
                guard json.members != nil else { throw InputError("expected a JSON object, in braces") }
                return (line, try read(json))
            }
        }
        guard isJSONLines else { return try jsonValues().map { line, json in try record(at: line) { json } } }
        return try lines().filter { !isBlank($0) }.parallelMap { line in
            try record(at: line.number) { try JSON(parsing: bytes[line.range]) }
        }
    }

    private var isJSONLines: Bool {
        let firstLine = bytes.drop { $0 <= 0x20 }.prefix { $0 != 0x0A }
        let last = firstLine.last { $0 > 0x20 }
        return firstMark != "[" && last != UInt8(ascii: "{") && last != UInt8(ascii: "[")
    }

    /// Every value at the top of the file, and in place of a list its elements. With `keepsDigits`, a number that would
    /// be written back in another way, such as a long id, comes as a string.
    package func jsonValues(keepsDigits: Bool = false) throws -> [(line: Int, record: JSON)] {
        try locating(line: 1) {
            try JSONParser.run(on: bytes[...], keepsDigits: keepsDigits) { parser in
                var records: [(line: Int, record: JSON)] = []
                func readRecord(_ parser: inout JSONParser) throws(InputError) {
                    _ = parser.peek()
                    records.append((parser.line, try parser.value()))
                }
                while let next = parser.peek() {
                    if next == UInt8(ascii: "[") {
                        try parser.elements(until: "]", readRecord)
                    } else {
                        try readRecord(&parser)
                    }
                }
                return records
            }
        }
    }
}
