import Foundation
import IMEPolicy

/// A text file as UTF-8 with `\n` line ends, however it was saved. Every reader starts here.
package struct TextFile: Sendable {
    package struct Line: Sendable {
        package let number: Int
        package let range: Range<Int>
    }

    package let name: String
    package let bytes: [UInt8]
    /// Says which encoding was guessed, for a file that is not UTF-8.
    package var encodingWarning: InputError?
    /// How each line ended as saved. Empty if all ended in `\n`.
    private let lineEnds: [LineEnd]

    private enum LineEnd: String {
        case lineFeed = "\n"
        case carriageReturn = "\r"
        case both = "\r\n"
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. IMECatalog adds the encodings that need ICU.
    package init(unicodeAt path: String) throws {
        let (name, bytes) = try Self.contents(of: path)
        let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        guard let text = String(data: Data(bytes), encoding: isUTF16 ? .utf16 : .utf8) else {
            throw InputError("this is not UTF-8 or UTF-16; save it as UTF-8", file: name)
        }
        try self.init(name: name, text: text)
    }

    package init(name: String, text: String) throws {
        try self.init(name: name, utf8: Array(text.utf8.dropFirst(text.unicodeScalars.first == "\u{FEFF}" ? 3 : 0)))
    }

    /// The bytes are valid UTF-8 without a byte order mark.
    package init(name: String, utf8: [UInt8]) throws {
        self.name = name
        (bytes, lineEnds) = Self.unifyingLineEnds(utf8)
        if let zero = bytes.firstIndex(of: 0) {
            let line = 1 + bytes[..<zero].count { $0 == 0x0A }
            throw error("a zero byte, so this is not a text file or it is damaged", line: line)
        }
    }

    /// A file's bytes as they stand, and its name for errors. The path `-` is standard input.
    package static func contents(of path: String) throws -> (name: String, bytes: [UInt8]) {
        let name = path == "-" ? "standard input" : path
        return (name, try InputError.locating(file: name) { try read(path) })
    }

    /// Every line, blank ones too. A final line end starts no line.
    package func lines() throws -> [Line] {
        var lines: [Line] = []
        var start = 0
        while start < bytes.count {
            let end = bytes[start...].firstIndex(of: 0x0A) ?? bytes.count
            lines.append(Line(number: lines.count + 1, range: start..<end))
            try locating(line: lines.count) {
                try Limit.lineLength.check(end - start)
                try Limit.lines.check(lines.count)
            }
            start = end + 1
        }
        return lines
    }

    package func text(of line: Line) -> String { String(decoding: bytes[line.range], as: UTF8.self) }

    package func savedEnd(ofLine number: Int) -> String {
        number <= lineEnds.count ? lineEnds[number - 1].rawValue : "\n"
    }

    package func isBlank(_ line: Line) -> Bool { bytes[line.range].allSatisfy { $0 == 0x20 || $0 == 0x09 } }

    /// Calls `body` with each line that is not blank, and puts the line's place in any input error.
    package func forEachLine(_ body: (String) throws -> Void) throws {
        for line in try lines() where !isBlank(line) { try locating(line: line.number) { try body(text(of: line)) } }
    }

    package func locating<Value>(line: Int? = nil, _ work: () throws -> Value) throws -> Value {
        try InputError.locating(file: name, line: line, work)
    }

    package func error(_ cause: String, line: Int? = nil) -> InputError { InputError(cause, file: name, line: line) }

    private static func read(_ path: String) throws -> [UInt8] {
        let descriptor = path == "-" ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw InputError("cannot be read: \(systemErrorMessage())") }
        defer { close(descriptor) }
        var status = stat()
        fstat(descriptor, &status)
        try Limit.fileSize.check(Int(status.st_size))
        var bytes: [UInt8] = []
        bytes.reserveCapacity(Int(status.st_size))
        // A pipe has no size to check beforehand.
        while try readAvailable(from: descriptor, into: &bytes) { try Limit.fileSize.check(bytes.count) }
        return bytes
    }

    private static func unifyingLineEnds(_ bytes: [UInt8]) -> ([UInt8], [LineEnd]) {
        guard bytes.contains(0x0D) else { return (bytes, []) }
        var unified: [UInt8] = []
        var ends: [LineEnd] = []
        unified.reserveCapacity(bytes.count)
        var followsReturn = false
        for byte in bytes {
            if followsReturn && byte == 0x0A {
                ends[ends.count - 1] = .both
            } else if byte == 0x0A || byte == 0x0D {
                unified.append(0x0A)
                ends.append(byte == 0x0A ? .lineFeed : .carriageReturn)
            } else {
                unified.append(byte)
            }
            followsReturn = byte == 0x0D
        }
        return (unified, ends)
    }
}
