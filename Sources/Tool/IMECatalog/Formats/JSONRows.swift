import IMEMatching
import IMEPolicy
import IMESupport

/// Chooses the rows of a JSON file, wherever they stand: inside a wrapper, over several pages, or in groups.
struct JSONRows {
    typealias Records = [(line: Int, record: JSON)]

    private let options: Catalog.Options
    private(set) var records: Records
    private(set) var warnings: [InputWarning] = []

    /// A list under one of these holds what its parent is a group of, even if the parent has a name.
    private static let listKeys = ["items", "children", "rows", "records", "results", "data", "list", "members"]

    init(_ file: TextFile, options: Catalog.Options) throws {
        self.options = options
        // A list of texts must be the whole file, so parsing it as one value refuses several such lists. There would
        // be no telling whether each is a row or a page of names.
        if file.bytes.lazy.filter({ $0 > 0x20 }).starts(with: "[\"".utf8) { _ = try JSON(file: file) }
        records = try file.jsonValues(keepsDigits: true).flatMap { line, value in value.rowsOfPage.map { (line, $0) } }
        try file.locating {
            if records.count == 1, file.firstMark == "{" {
                try chooseGroup(in: records[0].record, line: records[0].line)
            } else if let wanted = options.table {
                try replaceRecordsWithGroups { $0.name == wanted }
                if records.isEmpty {
                    throw InputError("no record has a list at \(quoted(wanted))", settings: ["table"])
                }
            }
            for _ in 0..<8 {
                guard let pattern = innerRowsPattern() else { break }
                try replaceRecordsWithGroups { $0.pattern == pattern }
            }
            records = try spreadingNames(records)
        }
    }

    private mutating func chooseGroup(in root: JSON, line: Int) throws(InputError) {
        let shapes = JSONShapes(options: options, isInsideRow: false)
        // pandas' table form describes its columns under "schema", and each has a name as a row would.
        let groups = shapes.groups(in: root).filter { $0.path.first != "schema" || options.table != nil }
        if let wanted = options.table {
            let atPath = wanted.split(separator: ".").reduce(Optional(root)) { $0?[String($1)] }
            let rows = groups.first { $0.name == wanted }?.rows ?? atPath.map { shapes.groups(in: $0).flatMap(\.rows) }
            guard let rows, !rows.isEmpty else { throw .unknown("table", wanted, among: groups.map(\.name)) }
            return records = rows.map { (line, $0) }
        }
        let named = groupsWithNames(among: groups)
        let candidates = named.isEmpty ? groups : named
        // The largest group is read, and of equal ones the last.
        let best = candidates.reversed().max { $0.rows.count < $1.rows.count }
        let rootColumns = Self.columns(of: [root])
        let rootHasName = options.findsName(among: root.leaves().filter { !$0.isNested }.prefix(1000).map(\.path))
        // A path from the top, such as data.items.name, says where the rows are.
        let followsPath = named.isEmpty && options.nameColumn != nil && options.findsName(among: rootColumns)
        let isOneRow = rootHasName && (named.isEmpty || named.reduce(0) { $0 + $1.rows.count } == 1)
        guard let best, !followsPath, !isOneRow || best.path.isEmpty else {
            if options.findsName(among: rootColumns) { return }
            throw InputError(#"expected a list of rows like {"name": "林檎", "reading": "りんご"}"#, line: line)
        }
        let parts = Self.parts(ofTableWith: best, among: candidates, in: root)
        records = parts.flatMap { $0.labelledRows(among: [parts[0], parts[parts.count - 1]]) }.map { (line, $0) }
        let read = Set(parts.map(\.name))
        let others = candidates.map(\.name).filter { !read.contains($0) && !$0.isEmpty }
        // Parts whose keys are words, and not numbers, might have been tables of different things.
        let mayBeUnrelated = parts.count > 1 && !parts.allSatisfy(\.isNumbered)
        guard !best.path.isEmpty, !others.isEmpty || mayBeUnrelated else { return }
        let left = others.isEmpty ? " as one table" : ", and not those in \(SourceTable.listing(others))"
        warnings.append(
            InputWarning("read the rows in \(SourceTable.listing(parts.map(\.name)))\(left)", settings: ["table"]))
    }

    /// There may be thousands of groups but few sets of columns, so each set is judged once.
    private func groupsWithNames(among groups: [JSONGroup]) -> [JSONGroup] {
        var verdicts: [[String]: Bool] = [:]
        return groups.filter { group in
            let columns = Self.columns(of: group.rows)
            if verdicts[columns] == nil { verdicts[columns] = options.findsName(among: columns) }
            return verdicts[columns] == true
        }
    }

    /// Many groups under ids are one table. Two may be 店舗 and 担当者, so they take more evidence.
    private static func parts(ofTableWith best: JSONGroup, among groups: [JSONGroup], in root: JSON) -> [JSONGroup] {
        let pattern = best.pattern
        let underIDs = groups.filter { $0.pattern == pattern }
        if underIDs.count > 2 { return underIDs }
        let own = Set(columns(of: best.rows))
        let areGroups = best.isNumbered || best.isInGroupOfGroups || root.members?.count == underIDs.count
        let haveLikeColumns = underIDs.allSatisfy { group in
            let other = Set(columns(of: group.rows))
            if areGroups { return own.isSubset(of: other) || own.isSuperset(of: other) }
            return own == other && hasReading(among: Array(own))
        }
        return haveLikeColumns ? underIDs : [best]
    }

    /// Where the records are pages or groups, the pattern of the path to the rows inside them.
    private mutating func innerRowsPattern() -> [String]? {
        let sample = records.prefix(20).map(\.record)
        let columns = Self.columns(of: sample)
        if options.nameColumn != nil && options.findsName(among: columns) { return nil }
        let shapes = JSONShapes(options: options, isInsideRow: true)
        let inner = groupsWithNames(
            among: sample.flatMap { shapes.groups(in: $0) }.filter { $0.rows[0].members != nil })
        guard let largest = inner.max(by: { $0.rows.count < $1.rows.count }) else { return nil }
        let prefixes = Set(inner.prefix(1000).map { $0.path.isEmpty ? "" : $0.name + "." })
        let own = columns.filter { column in !prefixes.contains(where: column.hasPrefix) }
        guard let ownName = Header.nameColumn(in: own, options: options).map({ own[$0] }), options.nameColumn == nil
        else { return largest.pattern }

        let innerColumns = Self.columns(of: largest.rows)
        let innerName = largest.name + "." + innerColumns[Header.nameColumn(in: innerColumns, options: options) ?? 0]
        let pattern = largest.pattern
        // One key in every record, such as タグ, is a field's name and no id.
        let isUnderIDs = pattern.last == "*" && inner.contains { $0.pattern == pattern && $0.path != largest.path }
        let isGroup =
            Self.listKeys.contains(largest.path.last ?? "") || isUnderIDs && own.count <= 2
            || Self.hasReading(among: innerColumns)
        let descends =
            isGroup && !Self.hasReading(among: own)
            && records.allSatisfy { shapes.groups(in: $0.record).contains { $0.pattern == pattern } }
        let (taken, left) = descends ? (innerName, ownName) : (ownName, innerName)
        warnings.append(
            InputWarning("took \(quoted(taken)) for names, and not \(quoted(left))", settings: ["nameColumn"]))
        return descends ? pattern : nil
    }

    /// Each inner row keeps its parent's plain members as further columns.
    private mutating func replaceRecordsWithGroups(where isWanted: (JSONGroup) -> Bool) throws(InputError) {
        let shapes = JSONShapes(options: options, isInsideRow: true)
        var rows: Records = []
        var values = 0
        var leftOut = 0
        for (line, record) in records {
            let groups = shapes.groups(in: record).filter(isWanted)
            if groups.isEmpty { leftOut += 1 }
            let inherited = (record.members ?? []).filter { $0.value.scalarText != nil }.map { key, value in
                (key: key, isKnown: Header.isKnown(key), value: value)
            }
            for row in groups.flatMap({ $0.labelledRows(among: []) }) {
                values += 1 + inherited.count
                try Limit.valuesInFile.check(values)
                let beside = inherited.map { ($0.isKnown || row[$0.key] != nil ? "group_" + $0.key : $0.key, $0.value) }
                rows.append((line, row.members == nil ? row : row.adding(.object(beside))))
            }
        }
        records = rows
        guard leftOut > 0 else { return }
        warnings.append(
            InputWarning("left out \(leftOut.counting("record")) with no list of rows inside", settings: ["nameColumn"])
        )
    }

    private static func columns(of rows: [JSON]) -> [String] {
        let paths = rows.prefix(20).flatMap { $0.leaves().prefix(Limit.columns.maximum).map(\.path) }
        return Array(paths.withoutRepeats.prefix(Limit.columns.maximum))
    }

    private static func hasReading(among columns: [String]) -> Bool {
        Header.readingColumn(in: columns, ofName: Header.nameColumn(in: columns)) != nil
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
