import IMEPolicy
import IMESupport

/// An audit's baseline: the faults that a team knows of, and that are not to fail its build.
package struct KnownFaults: Sendable {
    package struct Entry: Equatable, Sendable {
        /// Without its origin, so that it is the same on another host or port.
        package let page: String
        package let input: String
        package let kind: FaultKind
        package let orders: [KeyOrder]
        package let languages: [InputLanguage]

        package init(_ fault: Fault, page: String, input: String) {
            self.page = page
            self.input = input
            kind = fault.kind
            orders = fault.orders
            languages = fault.languages
        }

        fileprivate init(_ json: JSON) throws(InputError) {
            page = try json.requiredText("page")
            input = try json.requiredText("input")
            kind = try .named(json.requiredText("kind"), kind: "fault")
            orders = try (json["orders"]?.array ?? []).map { order throws(InputError) in
                try .named(order.string ?? "", kind: "order")
            }
            languages = try (json["input_languages"]?.array ?? [.string("ja")]).map { language throws(InputError) in
                try .named(language.string ?? "", kind: "input language")
            }
        }

        package var json: JSON {
            [
                "page": .string(page), "input": .string(input), "kind": .string(kind.rawValue),
                "orders": .array(orders.map { .string($0.rawValue) }),
                "input_languages": .array(languages.map { .string($0.rawValue) }),
            ]
        }
    }

    package let entries: [Entry]
    private static let version = 1

    package init(_ entries: [Entry]) {
        self.entries = entries.sorted { ($0.page, $0.input, $0.kind.rawValue) < ($1.page, $1.input, $1.kind.rawValue) }
    }

    package init(file: TextFile) throws {
        entries = try InputError.locating(file: file.name) {
            let json = try JSON(file: file)
            guard json["known_faults"] != nil else {
                throw InputError(#"this is not an audit's baseline: it has no "known_faults""#)
            }
            try json.checkVersion(upTo: Self.version)
            return try json.requiredArray("known_faults").map(Entry.init)
        }
    }

    /// A fault that has spread to another order of events, or another language, is a new one.
    package func lists(_ found: Entry) -> Bool {
        entries.contains {
            ($0.page, $0.input, $0.kind) == (found.page, found.input, found.kind)
                && found.orders.allSatisfy($0.orders.contains) && found.languages.allSatisfy($0.languages.contains)
        }
    }

    package var fileText: String {
        let json: JSON = ["version": JSON(Self.version), "known_faults": .array(entries.map(\.json))]
        return json.text(spreadingLevels: 2) + "\n"
    }
}
