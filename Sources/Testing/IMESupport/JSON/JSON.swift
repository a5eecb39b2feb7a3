import IMEMatching
import IMEPolicy

/// A JSON value whose objects keep their order. `JSONDecoder` is too slow for a large corpus, and cannot name a line.
package enum JSON: Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([(key: String, value: JSON)])

    /// A null member counts as absent.
    package subscript(key: String) -> JSON? {
        guard case .object(let members) = self, let index = members.lastIndex(where: { $0.key == key }) else {
            return nil
        }
        if case .null = members[index].value { return nil }
        return members[index].value
    }

    package var string: String? { if case .string(let value) = self { value } else { nil } }
    package var number: Double? { if case .number(let value) = self { value } else { nil } }
    package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    package var array: [JSON]? { if case .array(let value) = self { value } else { nil } }
    package var members: [(key: String, value: JSON)]? { if case .object(let value) = self { value } else { nil } }

    /// A string, or a number or truth value as it would be written.
    package var scalarText: String? { string ?? number?.plain ?? bool.map(String.init) }

    /// A member's text in NFC. It is an error for the member to be there and not be text.
    package func text(_ key: String) throws(InputError) -> String? {
        guard let member = self[key] else { return nil }
        guard let text = member.string ?? member.number?.plain else { throw InputError("\"\(key)\" must be a string") }
        return text.nfc
    }

    package func requiredText(_ key: String) throws(InputError) -> String {
        guard let text = try text(key) else { throw InputError("\"\(key)\" is missing") }
        return text
    }

    package func requiredNumber(_ key: String) throws(InputError) -> Double {
        guard let member = self[key] else { throw InputError("\"\(key)\" is missing") }
        guard let number = member.number else { throw InputError("\"\(key)\" must be a number") }
        return number
    }

    package func requiredArray(_ key: String) throws(InputError) -> [JSON] {
        guard let member = self[key] else { throw InputError("\"\(key)\" is missing") }
        guard let array = member.array else { throw InputError("\"\(key)\" must be a list") }
        return array
    }

    /// Every stored format carries a version, which defaults to 1.
    package func checkVersion(upTo latest: Int) throws(InputError) {
        guard let member = self["version"] else { return }
        guard let version = member.number, version >= 1, version == version.rounded() else {
            throw InputError("\"version\" must be a whole number from 1")
        }
        if version > Double(latest) {
            throw InputError("version \(version.plain) is later than this imesim reads (\(latest)); upgrade imesim")
        }
    }

    package init(_ value: Double?) { self = value.map(JSON.number) ?? .null }
    package init(_ value: Int?) { self.init(value.map(Double.init)) }
    package init(_ value: String?) { self = value.map(JSON.string) ?? .null }

    package func adding(_ other: JSON) -> JSON { .object((members ?? []) + (other.members ?? [])) }

    package var withoutNullMembers: JSON { .object((members ?? []).filter { self[$0.key] != nil }) }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByStringLiteral, ExpressibleByIntegerLiteral {
    /// Left to the compiler, labelling the pairs would be a slow cast at run time.
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members.map { ($0.0, $0.1) }) }
    package init(stringLiteral value: String) { self = .string(value) }
    package init(integerLiteral value: Int) { self = .number(Double(value)) }
}
