import IMEPolicy
import IMESupport

extension JSON {
    /// Many services send a 200 for a search that failed or was cut short, and say so beside the rows.
    /// The error names the member but never quotes it, since it may echo a secret.
    func refuseReportedFailure() throws(ServiceError) {
        let errors = [
            ("errors", self["errors"].isSet), ("error", self["error"].isSet), ("ok", self["ok"]?.bool == false),
            ("success", self["success"]?.bool == false),
            ("status", ["error", "fail"].contains(self["status"]?.string?.lowercased())),
        ]
        if let (member, _) = errors.first(where: \.1) { throw ServiceError("the reply reports an error, in \(member)") }
        let cuts = [
            ("timed_out", self["timed_out"]), ("_shards.failed", self["_shards"]?["failed"]),
            ("partialResults", self["responseHeader"]?["partialResults"] ?? self["partialResults"]),
            ("search_cutoff", self["search_cutoff"]),
        ]
        if let (member, _) = cuts.first(where: \.1.isSet) {
            throw ServiceError("the reply reports partial results, in \(member)")
        }
    }
}

extension JSON? {
    /// Present, and neither false, zero nor empty.
    fileprivate var isSet: Bool {
        switch self {
        case nil, .null: false
        case .bool(let value): value
        case .number(let value): value != 0
        case .string(let value): !["", "0", "false"].contains(value)
        case .array(let elements): !elements.isEmpty
        case .object(let members): !members.isEmpty
        }
    }
}
