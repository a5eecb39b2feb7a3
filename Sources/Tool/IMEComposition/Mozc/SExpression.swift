import IMEPolicy

/// A reply from Mozc's helper: nested Lisp association lists.
package enum SExpression {
    case atom(String)
    case list([SExpression])

    /// Anything malformed reads as an empty list. The dots of pairs are dropped.
    package init(_ bytes: [UInt8]) {
        var open: [[SExpression]] = [[]]
        var rest = bytes[...]
        while let byte = rest.first, open.count <= Limit.nesting.maximum {
            switch Unicode.Scalar(byte) {
            case "(":
                rest.removeFirst()
                open.append([])
            case ")", " ", ".":
                rest.removeFirst()
                guard byte == UInt8(ascii: ")"), open.count > 1 else { continue }
                let closed = open.removeLast()
                open[open.count - 1].append(.list(closed))
            case "\"":
                open[open.count - 1].append(.atom(Self.takeString(from: &rest)))
            default:
                let word = rest.prefix { $0 != 0x20 && $0 != 0x28 && $0 != 0x29 }
                rest = rest.dropFirst(word.count)
                open[open.count - 1].append(.atom(String(decoding: word, as: UTF8.self)))
            }
        }
        self = open[0].first ?? .list([])
    }

    var atom: String? { if case .atom(let text) = self { text } else { nil } }

    /// What follows `name` in the entry that starts with it.
    package subscript(name: String) -> [SExpression] {
        guard case .list(let entries) = self else { return [] }
        for case .list(let entry) in entries where entry.first?.atom == name { return Array(entry.dropFirst()) }
        return []
    }

    package func text(_ name: String) -> String { self[name].first?.atom ?? "" }

    private static func takeString(from rest: inout ArraySlice<UInt8>) -> String {
        var text: [UInt8] = []
        rest.removeFirst()
        while let byte = rest.popFirst(), byte != UInt8(ascii: "\"") {
            text.append(byte == UInt8(ascii: "\\") ? rest.popFirst() ?? byte : byte)
        }
        return String(decoding: text, as: UTF8.self)
    }
}
