import IMEMatching
import IMEPolicy
import IMESupport

/// Where a reply's JSON holds one field of its rows, as in `hits.hits._source.name`.
///
/// Lists are stepped through wherever they stand, unless a number picks one element. A key may hold dots, and `*`
/// stands for every member of an object or a list.
package struct ReplyPath: Sendable, CustomStringConvertible {
    /// What one reply has there.
    package struct Finding {
        /// Each row's values. A row may lack the field, or have several values.
        package var rows: [[String]] = []
        /// False if the list is null or left out.
        var hasList = false
        /// Where the path first ran out, for a message if it does so in every reply.
        var gap: String?
        /// Whether this is one row's field, and not a list of rows.
        fileprivate var isField = false

        /// One for each of the reply's rows, with several in a cell as a catalog has them.
        func readings(ofRows count: Int) throws(ServiceError) -> [String] {
            guard rows.contains(where: { !$0.isEmpty }) else { return Array(repeating: "", count: count) }
            guard rows.count == count else {
                throw ServiceError(
                    "the reply has \(count.counting("name")) but \(rows.count.counting("reading"))",
                    settings: ["backendNames", "backendReadings"])
            }
            return rows.map { $0.joined(separator: "|") }
        }
    }

    package let description: String
    private let steps: ArraySlice<String>

    package init(_ text: String) {
        description = text
        steps = text.nfc.split(separator: ".").map(String.init)[...]
    }

    package func find(in reply: JSON) throws(ServiceError) -> Finding {
        try Self.follow(steps, in: reply, isInList: false)
    }

    private static func follow(_ path: ArraySlice<String>, in json: JSON, isInList: Bool) throws(ServiceError)
        -> Finding
    {
        switch json {
        case .null: return Finding()
        case .array(let elements):
            if let index = path.first.flatMap(Int.init) {
                guard elements.indices.contains(index) else { return Finding(hasList: true) }
                return try follow(path.dropFirst(), in: elements[index], isInList: isInList)
            }
            if path.isEmpty && isInList { return field(elements.compactMap(\.scalarText)) }
            return try follow(path.dropFirst(path.first == "*" ? 1 : 0), inEach: elements)
        case .object(let members):
            let finding = try follow(path, among: members, isInList: isInList)
            // A row's own "error" is data. That of an object around the rows is the service's.
            if !isInList || (path.count > 1 && !finding.isField) { try json.refuseReportedFailure() }
            return finding
        case .string, .number, .bool:
            // A bare list of texts is a list of names.
            guard path.isEmpty || path == ["name"], let text = json.scalarText else {
                return Finding(gap: "no \(quoted(path.first ?? "")) in the reply, only a plain value")
            }
            return field([text])
        }
    }

    private static func follow(
        _ path: ArraySlice<String>, among members: [(key: String, value: JSON)], isInList: Bool
    ) throws(ServiceError) -> Finding {
        if path.first == "*" { return try follow(path.dropFirst(), inEach: members.map(\.value)) }
        for length in stride(from: path.count, to: 0, by: -1) {
            let key = path.prefix(length).joined(separator: ".")
            guard let member = members.last(where: { $0.key == key }) else { continue }
            return try follow(path.dropFirst(length), in: member.value, isInList: isInList)
        }
        let keys = members.isEmpty ? "an empty object" : members.prefix(8).map(\.key).joined(separator: ", ")
        return Finding(gap: "no \(path.first.map(quoted) ?? "text") in the reply, only: \(keys)")
    }

    private static func follow(_ path: ArraySlice<String>, inEach elements: [JSON]) throws(ServiceError) -> Finding {
        let findings = try elements.map { element throws(ServiceError) in try follow(path, in: element, isInList: true)
        }
        // The elements are either rows, or groups such as the results of a multi-search.
        let areRows = findings.contains(where: \.isField) || (path.count <= 1 && !findings.contains(where: \.hasList))
        return Finding(
            rows: findings.flatMap { areRows && !$0.hasList ? [[]] : $0.rows },
            hasList: areRows || elements.isEmpty || findings.contains(where: \.hasList),
            gap: findings.lazy.compactMap(\.gap).first)
    }

    private static func field(_ values: [String]) -> Finding {
        Finding(rows: [values.map(\.nfc)], hasList: true, isField: true)
    }
}
