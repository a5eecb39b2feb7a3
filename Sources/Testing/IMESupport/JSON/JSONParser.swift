import IMEPolicy

extension JSON {
    package init(parsing bytes: ArraySlice<UInt8>) throws {
        self = try JSONParser.run(on: bytes) { try $0.value() }
    }

    package init(parsing text: String) throws { try self.init(parsing: Array(text.utf8)[...]) }

    package init(file: TextFile) throws { self = try file.locating { try JSON(parsing: file.bytes[...]) } }
}

struct JSONParser {
    private let bytes: UnsafeBufferPointer<UInt8>
    private let keepsDigits: Bool
    private var position = 0
    private var depth = 0
    private var valueCount = 0
    private(set) var line = 1

    /// Runs `body`, which must use up the input. Errors carry a line only if the input has several.
    static func run<Value>(
        on bytes: ArraySlice<UInt8>, keepsDigits: Bool = false, _ body: (inout JSONParser) throws -> Value
    ) throws -> Value {
        try bytes.withUnsafeBufferPointer { buffer in
            var parser = JSONParser(bytes: buffer, keepsDigits: keepsDigits)
            do {
                let value = try body(&parser)
                if parser.peek() != nil { throw parser.unexpected("the end") }
                return value
            } catch let error as InputError {
                throw InputError(error.cause, line: buffer.contains(0x0A) ? parser.line : nil)
            }
        }
    }

    /// The next byte that is not white space.
    mutating func peek() -> UInt8? {
        while position < bytes.count {
            switch bytes[position] {
            case 0x0A: if position + 1 < bytes.count { line += 1 }
            case 0x20, 0x09, 0x0D: break
            case let byte: return byte
            }
            position += 1
        }
        return nil
    }

    mutating func value() throws(InputError) -> JSON {
        valueCount += 1
        try Limit.valuesInFile.check(valueCount)
        switch peek() {
        case UInt8(ascii: "{"):
            var members: [(key: String, value: JSON)] = []
            members.reserveCapacity(4)
            try elements(until: "}") { parser throws(InputError) in
                guard parser.peek() == UInt8(ascii: "\"") else { throw parser.unexpected("a name in double quotes") }
                let key = try parser.string()
                guard parser.take(":") else { throw parser.unexpected("':'") }
                members.append((key, try parser.value()))
            }
            return .object(members)
        case UInt8(ascii: "["):
            var values: [JSON] = []
            try elements(until: "]") { parser throws(InputError) in values.append(try parser.value()) }
            return .array(values)
        case UInt8(ascii: "\""): return .string(try string())
        case UInt8(ascii: "t"): return try word("true", .bool(true))
        case UInt8(ascii: "f"): return try word("false", .bool(false))
        case UInt8(ascii: "n"): return try word("null", .null)
        default:
            let start = position
            let number = try number()
            return keepsDigits && number.plain != text(start..<position)
                ? .string(text(start..<position)) : .number(number)
        }
    }

    /// From an opening bracket to its closing one, calling `element` for each thing between commas.
    mutating func elements(
        until close: Unicode.Scalar, _ element: (inout JSONParser) throws(InputError) -> Void
    ) throws(InputError) {
        position += 1
        depth += 1
        defer { depth -= 1 }
        try Limit.nesting.check(depth)
        if take(close) { return }
        repeat { try element(&self) } while take(",")
        guard take(close) else { throw unexpected("',' or '\(close)'") }
    }

    private mutating func take(_ mark: Unicode.Scalar) -> Bool {
        guard peek() == UInt8(ascii: mark) else { return false }
        position += 1
        return true
    }

    private mutating func word(_ word: String, _ value: JSON) throws(InputError) -> JSON {
        guard bytes[position...].starts(with: word.utf8) else { throw unexpected("a value") }
        position += word.utf8.count
        return value
    }

    private mutating func number() throws(InputError) -> Double {
        let start = position
        var whole = 0
        var isWhole = true
        scanning: while position < bytes.count {
            switch bytes[position] {
            case 0x30...0x39: whole = whole &* 10 &+ Int(bytes[position] - 0x30)
            case 0x2B, 0x2D, 0x2E, 0x45, 0x65: isWhole = false
            default: break scanning
            }
            position += 1
        }
        if isWhole && (1...15).contains(position - start) { return Double(whole) }
        guard position - start < 400, let number = Double(text(start..<position)), number.isFinite else {
            position = start
            throw unexpected("a value")
        }
        return number
    }

    private mutating func string() throws(InputError) -> String {
        position += 1
        var result = ""
        var start = position
        while position < bytes.count {
            switch bytes[position] {
            case UInt8(ascii: "\""):
                position += 1
                return result.isEmpty ? text(start..<position - 1) : result + text(start..<position - 1)
            case UInt8(ascii: "\\"):
                result += text(start..<position)
                result.unicodeScalars.append(try escape())
                start = position
            case 0x0A: throw unexpected("a closing quote")
            default: position += 1
            }
        }
        throw unexpected("a closing quote")
    }

    private mutating func escape() throws(InputError) -> Unicode.Scalar {
        if let unit = unicodeEscape() {
            let afterFirst = position
            if (0xD800...0xDBFF).contains(unit), let low = unicodeEscape(), (0xDC00...0xDFFF).contains(low) {
                return Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00)) ?? "\u{FFFD}"
            }
            position = afterFirst
            // Browsers write half of a surrogate pair when an edit splits an emoji.
            return Unicode.Scalar(unit) ?? "\u{FFFD}"
        }
        position += 1
        let escapes = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".unicodeScalars)
        for (letter, meaning) in escapes where position < bytes.count && letter == bytes[position] {
            position += 1
            return meaning
        }
        throw unexpected("an escape")
    }

    private mutating func unicodeEscape() -> UInt32? {
        guard position + 6 <= bytes.count, bytes[position...].starts(with: "\\u".utf8),
            let unit = UInt32(text(position + 2..<position + 6), radix: 16)
        else { return nil }
        position += 6
        return unit
    }

    private func text(_ range: Range<Int>) -> String {
        String(decoding: UnsafeBufferPointer(rebasing: bytes[range]), as: UTF8.self)
    }

    private func unexpected(_ wanted: String) -> InputError {
        guard position < bytes.count else { return InputError("the JSON is cut off where \(wanted) should follow") }
        let found = text(position..<min(position + 60, bytes.count)).prefix(12).prefix { $0 != "\n" }
        return InputError(
            "bad JSON: expected \(wanted), found \(found.isEmpty ? "the end of the line" : quoted(found))")
    }
}
