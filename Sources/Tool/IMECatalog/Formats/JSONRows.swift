import IMEMatching
import IMEPolicy
import IMESupport

/// Finds the rows in a JSON file: a list, an object keyed by id, or either of those somewhere inside a wrapper.
struct JSONRows {
    typealias Records = [(line: Int, record: JSON)]
    private typealias Group = (path: String, rows: [JSON])

    let options: Catalog.Options

    func find(in file: TextFile) throws -> (Records, [InputWarning]) {
        let records = try Self.records(in: file)
        // A list of one object is one row, unless that object is keyed by id.
        guard records.count == 1, let (line, root) = records.first,
            file.firstMark == "{"
                || (root.members?.first?.value.members != nil && root.members.flatMap(Self.keyedRows) != nil)
        else {
            return (try file.locating { try spreadingNames(records) }, [])
        }
        let groups = Self.groups(in: root, at: [])
        if let wanted = options.table {
            guard let group = groups.first(where: { $0.path == wanted }) else {
                return try file.locating { throw InputError.unknown("table", wanted, among: groups.map(\.path)) }
            }
            return (try file.locating { try spreadingNames(group.rows.map { (line, $0) }) }, [])
        }
        let named = groups.filter { hasNames($0.rows) }
        // The largest, and of equal ones the outermost.
        let best = (named.isEmpty ? groups : named).reversed().max { $0.rows.count < $1.rows.count }
        let rootHasName = hasNames([root], nested: false)
        // A path from the top, such as data.items.name, says where the rows are.
        let followsPath = named.isEmpty && options.nameColumn != nil && hasNames([root])
        guard let best, !followsPath, !(rootHasName && (named.isEmpty || best.rows.count == 1)) else {
            guard hasNames([root]) else {
                throw file.error(#"expected a list of rows like {"name": "林檎", "reading": "りんご"}"#, line: line)
            }
            return (try file.locating { try spreadingNames(records) }, [])
        }
        let others = (named.isEmpty ? groups : named).map(\.path).filter { $0 != best.path && !$0.isEmpty }
        let note = "read the rows in \(quoted(best.path)), and not those in \(SourceTable.listing(others))"
        return (
            try file.locating { try spreadingNames(best.rows.map { (line, $0) }) },
            others.isEmpty || best.path.isEmpty ? [] : [InputWarning(note, settings: ["table"])]
        )
    }

    private static func records(in file: TextFile) throws -> Records {
        let start = file.bytes.lazy.filter { $0 > 0x20 }
        if start.starts(with: "[\"".utf8) || start.starts(with: "[[".utf8) {
            return try (JSON(file: file).array ?? []).map { (1, $0) }
        }
        // One object may be broken over lines anywhere.
        if file.firstMark == "{", let whole = try? JSON(file: file) { return [(1, whole)] }
        return try file.jsonRecords { $0 }
    }

    private func hasNames(_ rows: [JSON], nested: Bool = true) -> Bool {
        let leaves = rows.prefix(20).flatMap {
            $0.leaves().filter { nested || !$0.isNested }.prefix(Limit.columns.maximum)
        }
        let paths = leaves.map(\.path).withoutRepeats
        guard let wanted = options.nameColumn, Int(wanted) == nil else {
            return Header.nameColumn(in: Array(paths.prefix(Limit.columns.maximum)), options: options) != nil
        }
        return paths.contains { Header.key($0) == Header.key(wanted) }
    }

    private static func groups(in json: JSON, at path: [String]) -> [Group] {
        let name = path.joined(separator: ".")
        if let list = json.array {
            let isRows = list.first.map { $0.members != nil || $0.string != nil || $0.array?.first?.string != nil }
            return isRows == true ? [(name, list)] : []
        }
        guard let members = json.members, !members.isEmpty, path.count < 8 else { return [] }
        if let rows = keyedRows(members) {
            return [(name, rows)]
        }
        return members.prefix(100).flatMap { groups(in: $0.value, at: path + [String($0.key.prefix(200))]) }
    }

    /// For `{"01": {…}, "02": {…}}`, `{"01": "北海道", …}` and `{"北海道": [{…}], …}`. The key becomes a column.
    private static func keyedRows(_ members: [(key: String, value: JSON)]) -> [JSON]? {
        // A field's name is a Latin word, and an id seldom is.
        func isID(_ key: String) -> Bool {
            key.unicodeScalars.contains { $0.isASCIIDigit || !$0.isASCII } || key == key.uppercased()
        }
        let sample = members.prefix(20)
        let first = members[0].value
        guard Header.nameColumn(in: sample.map(\.key)) == nil else { return nil }
        let haveIDs = sample.allSatisfy { isID($0.key) }
        if sample.allSatisfy({ $0.value.string != nil }) {
            guard haveIDs, members.count > 1 else { return nil }
            return members.map { ["key": .string($0.key), "value": $0.value] }
        }
        /// The paths to an object's texts, but not through lists.
        func texts(in json: JSON, depth: Int = 0) -> [String] {
            (depth < 3 ? json.members ?? [] : []).prefix(20).flatMap { key, value in
                value.string != nil ? [key] : texts(in: value, depth: depth + 1).map { key.prefix(200) + "." + $0 }
            }
        }
        let paths = Set(texts(in: first))
        let areAlike = members.count > 1 && sample.allSatisfy { !paths.isDisjoint(with: texts(in: $0.value)) }
        let objects = sample.allSatisfy { ($0.value.array ?? [$0.value]).prefix(1).allSatisfy { $0.members != nil } }
        // A lone Japanese key, as in {"店舗": […]}, is harmless as a column.
        guard objects, haveIDs || areAlike else { return nil }
        return members.flatMap { key, value in
            (value.array ?? [value]).filter { $0.members != nil }.map {
                $0["key"] == nil ? $0.adding(["key": .string(key)]) : $0
            }
        }
    }

    /// Where the names' path runs through a list, as `cities.name` does, each element is a row with its parent's members.
    private func spreadingNames(_ records: Records) throws(InputError) -> Records {
        guard let path = options.nameColumn?.split(separator: ".").map(String.init), path.count > 1 else {
            return records
        }
        var values = 0
        func spread(_ json: JSON, along path: ArraySlice<String>) throws(InputError) -> [JSON] {
            guard path.count > 1, let key = path.first, let inner = json[key], let members = json.members else {
                return [json]
            }
            var rows: [JSON] = []
            // What is beside the list is repeated in every row, so other lists are left behind.
            let beside = members.filter { $0.key != key && (inner.array == nil || $0.value.scalarText != nil) }
            for element in inner.array ?? [inner] {
                let parts = try spread(element, along: path.dropFirst())
                let kept = parts.count > 1 ? beside.filter { $0.value.scalarText != nil } : beside
                values += parts.count * (kept.count + 1)
                try Limit.valuesInFile.check(values)
                rows += parts.map { JSON.object(kept + [(key, $0)]) }
            }
            return rows
        }
        var rows: Records = []
        for (line, record) in records { rows += try spread(record, along: path[...]).map { (line, $0) } }
        return rows
    }
}
