import IMEPolicy

extension JSON {
    /// On one line.
    package var text: String { text(spreadingLevels: 0) }

    /// With the outer levels spread over lines and the inner ones kept on one, which diffs well.
    package func text(spreadingLevels levels: Int) -> String {
        var bytes: [UInt8] = []
        write(to: &bytes, spreading: levels, indent: 0)
        return String(decoding: bytes, as: UTF8.self)
    }

    package func write(to bytes: inout [UInt8]) { write(to: &bytes, spreading: 0, indent: 0) }

    private func write(to bytes: inout [UInt8], spreading levels: Int, indent: Int) {
        func list<Item>(_ items: [Item], _ writeItem: (Item, inout [UInt8]) -> Void) {
            func newLine(_ indent: Int) {
                if levels > 0 && !items.isEmpty { bytes += [0x0A] + repeatElement(0x20, count: indent) }
            }
            for (index, item) in items.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                newLine(indent + 2)
                writeItem(item, &bytes)
            }
            newLine(indent)
        }
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let value): bytes += String(value).utf8
        case .number(let value): bytes += (value.isFinite ? value.plain : "null").utf8
        case .string(let value): bytes.appendJSONString(value)
        case .array(let values):
            bytes.append(literal: "[")
            list(values) { $0.write(to: &$1, spreading: levels - 1, indent: indent + 2) }
            bytes.append(literal: "]")
        case .object(let members):
            bytes.append(literal: "{")
            list(members) { member, bytes in
                bytes.appendJSONString(member.key)
                bytes.append(literal: levels > 0 ? ": " : ":")
                member.value.write(to: &bytes, spreading: levels - 1, indent: indent + 2)
            }
            bytes.append(literal: "}")
        }
    }
}

extension [UInt8] {
    package mutating func append(literal: StaticString) { literal.withUTF8Buffer { append(contentsOf: $0) } }

    /// Control characters are escaped, the C1 ones too, so that the JSON is safe on a terminal.
    package mutating func appendJSONString(_ string: String) {
        append(UInt8(ascii: "\""))
        let isPlain = string.withBytes { utf8 in
            let isPlain = !utf8.contains { $0 < 0x20 || $0 == 0x22 || $0 == 0x5C || $0 == 0x7F || $0 == 0xC2 }
            if isPlain { append(contentsOf: utf8) }
            return isPlain
        }
        if !isPlain { appendEscaping(string) }
        append(UInt8(ascii: "\""))
    }

    private mutating func appendEscaping(_ string: String) {
        for scalar in string.unicodeScalars {
            switch scalar.value {
            case 0x22, 0x5C: self += [0x5C, UInt8(scalar.value)]
            case 0x0A: self += "\\n".utf8
            case ..<0x20, 0x7F...0x9F: self += ("\\u00" + String(0x100 + scalar.value, radix: 16).dropFirst()).utf8
            default: self += String(scalar).utf8
            }
        }
    }
}
