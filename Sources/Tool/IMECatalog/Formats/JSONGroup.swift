import IMEMatching
import IMESupport

/// Rows that stand together somewhere in a JSON value.
struct JSONGroup {
    let path: [String]
    let rows: [JSON]

    var name: String { path.joined(separator: ".") }

    /// Whether a key on the way to it has a digit, as a page's or a code's does.
    var isNumbered: Bool { name.unicodeScalars.contains(where: \.isASCIIDigit) }

    var isInGroupOfGroups: Bool { path.count(where: \.isID) > 1 }

    /// The same for `東.一区` and `西.三区`.
    var pattern: [String] {
        path.reduce(into: []) { pattern, key in
            if !key.isID { pattern.append(key) } else if pattern.last != "*" { pattern.append("*") }
        }
    }

    /// Its rows, with the ids in its path as columns, and the keys that set it apart from `others`.
    func labelledRows(among others: [JSONGroup]) -> [JSON] {
        let labels = path.filter { key in key.isID || others.contains { !$0.path.contains(key) } }
        return labels.isEmpty ? rows : rows.map { row in labels.reversed().reduce(row) { $0.labelled($1) } }
    }
}

/// Knows the shapes in which JSON holds rows.
struct JSONShapes {
    private typealias Members = [(key: String, value: JSON)]

    let options: Catalog.Options
    /// A row's own members often look like a small table, so inside a row only lists and ids count.
    let isInsideRow: Bool

    func groups(in json: JSON, at path: [String] = []) -> [JSONGroup] {
        if let list = json.array {
            let rows = list.flatMap(\.rowsOfPage)
            // A name may be a number, as 1984 is, so the first alone does not tell.
            let hasText = rows.prefix(200).contains { ($0.array ?? [$0]).contains(where: \.isText) }
            return rows.first?.members != nil || hasText ? [JSONGroup(path: path, rows: rows)] : []
        }
        guard let members = json.members?.filter({ !$0.value.isNull }), !members.isEmpty, path.count < 8 else {
            return []
        }
        if !isInsideRow, let rows = splitRows(json) ?? columnRows(members) ?? valueRows(members, isRoot: path.isEmpty) {
            return [JSONGroup(path: path, rows: rows)]
        }
        let keyed = keyedRows(among: members)
        let own =
            keyed.isEmpty
            ? [] : [JSONGroup(path: path, rows: keyed.map { members[$0].value.labelled(members[$0].key) })]
        let rest = Set(members.indices).subtracting(keyed).sorted().map { members[$0] }
        return own + rest.flatMap { groups(in: $0.value, at: path + [String($0.key.prefix(200))]) }
    }

    /// pandas' split form: `{"columns": ["name"], "data": [["銀座"]]}`.
    private func splitRows(_ json: JSON) -> [JSON]? {
        guard let columns = json["columns"]?.array, let data = json["data"]?.array, data.first?.array != nil,
            columns.allSatisfy({ $0.scalarText != nil })
        else { return nil }
        return data.map { row in .object(zip(columns, row.array ?? []).map { ($0.scalarText ?? "", $1) }) }
    }

    /// A member for each column: pandas' `{"name": {"0": "銀座"}}`, or `{"name": ["銀座"]}`.
    private func columnRows(_ members: Members) -> [JSON]? {
        guard members.count <= 1000 else { return nil }
        func index(of column: JSON) -> [String]? {
            column.members?.map(\.key) ?? column.array?.indices.map(String.init)
        }
        func cells(of column: JSON) -> [JSON] { column.members?.map(\.value) ?? column.array ?? [] }
        guard let keys = index(of: members[0].value), !keys.isEmpty,
            members.allSatisfy({ index(of: $0.value) == keys }),
            members.contains(where: { cells(of: $0.value).contains(where: \.isText) })
        else { return nil }
        let isKeyed = members[0].value.members != nil
        let isNumbered = isKeyed && keys.allSatisfy { Int($0) != nil }
        guard isNumbered || (hasName(members) && (members.count > 1 || keys.allSatisfy(\.isID))) else { return nil }
        let columns = members.map { cells(of: $0.value) }
        return keys.indices.map { row in
            let object = JSON.object(zip(members, columns).map { ($0.key, $1[row]) })
            return isKeyed ? object.labelled(keys[row]) : object
        }
    }

    /// A counter, `{"りんご": 90}`, or texts by id, `{"01": "北海道"}`.
    private func valueRows(_ members: Members, isRoot: Bool) -> [JSON]? {
        let entries = members.filter { $0.key != "version" }
        let haveIDs = entries.count(where: \.key.isID) * 2 > entries.count
        if haveIDs || options.isQueryList, entries.allSatisfy({ $0.value.scalarText.flatMap(Double.init) != nil }) {
            return entries.isEmpty
                ? nil : entries.map { [isRoot ? "query" : "key": .string($0.key), "count": $0.value] }
        }
        guard haveIDs, entries.count > 1, entries.allSatisfy({ $0.value.string != nil }), !hasName(entries) else {
            return nil
        }
        return entries.map { ["key": .string($0.key), "value": $0.value] }
    }

    /// Which members are rows under their ids, as in `{"01": {…}, "02": {…}}`. A version or the like may stand beside them.
    private func keyedRows(among members: Members) -> [Int] {
        let objects = members.indices.filter { members[$0].value.members != nil && !holdsOnlyGroups(members[$0].value) }
        guard !objects.isEmpty else { return [] }
        func objectsLike(_ model: Int) -> Set<Int> {
            let paths = Set(members[model].value.textPaths())
            return Set(objects.filter { !paths.isDisjoint(with: members[$0].value.textPaths()) })
        }
        // The middle object is the least likely to be metadata, but it may be a row that lacks its texts.
        var alike = objectsLike(objects[objects.count / 2])
        if alike.count < 2, case let likeFirst = objectsLike(objects[0]), likeFirst.count > 1 { alike = likeFirst }
        let rows = objects.filter { members[$0].key.isID || alike.contains($0) }
        let haveIDs = rows.allSatisfy { members[$0].key.isID }
        let areAlike = alike.count > 1 && alike.count * 2 > rows.count
        guard rows.count * 2 > objects.count, haveIDs || (areAlike && !isInsideRow) else { return [] }
        // Beside a name, objects are more likely the parts of one row.
        let isNamed = hasName(members) || (isInsideRow && rows.count < members.count)
        if isNamed && !(haveIDs && areAlike) { return [] }
        return (rows + incompleteRows(among: members, beside: rows)).sorted()
    }

    /// Objects that have too little in them to be recognised as rows, such as `{}` or `{"price": 100}`. They are
    /// counted as rows all the same, so that the user is told that they have no name.
    private func incompleteRows(among members: Members, beside rows: [Int]) -> [Int] {
        let fields = Set(rows.prefix(200).flatMap { members[$0].value.members ?? [] }.map(\.key))
        let haveIDs = rows.allSatisfy { members[$0].key.isID }
        return Set(members.indices).subtracting(rows).filter { index in
            guard let own = members[index].value.members?.filter({ !$0.value.isNull }) else { return false }
            if own.isEmpty { return haveIDs == members[index].key.isID }
            if own.allSatisfy({ fields.contains($0.key) }) { return true }
            let holdsNoRows = own.allSatisfy { ($0.value.array ?? [$0.value]).allSatisfy { $0.scalarText != nil } }
            return holdsNoRows && haveIDs && members[index].key.isID && !own.contains(where: \.key.isID)
        }
    }

    private func holdsOnlyGroups(_ json: JSON) -> Bool {
        let members = (json.members ?? []).filter { !$0.value.isNull }
        guard members.allSatisfy({ $0.value.scalarText == nil }), !hasName(members) else { return false }
        return members.contains { $0.value.array != nil } || members.allSatisfy(\.key.isID)
    }

    private func hasName(_ members: Members) -> Bool { options.findsName(among: members.prefix(50).map(\.key)) }
}

extension String {
    /// A field's name is a Latin word, and an id seldom is.
    fileprivate var isID: Bool { unicodeScalars.contains { $0.isASCIIDigit || !$0.isASCII } || self == uppercased() }
}

extension JSON {
    /// A list of objects inside a list is one page of them. A null is no row.
    var rowsOfPage: [JSON] {
        let isPage = array.map { $0.isEmpty || $0[0].members != nil } ?? false
        return (isPage ? array ?? [] : [self]).filter { !$0.isNull }
    }

    fileprivate var isNull: Bool { if case .null = self { true } else { false } }

    fileprivate var isText: Bool { string.map { Double($0) == nil } ?? false }

    /// With a further column: `key`, or `key2` and so on where that is taken.
    fileprivate func labelled(_ label: String) -> JSON {
        guard array == nil else { return self }
        let row = members == nil ? ["name": self] : self
        let free = (1...).lazy.map { $0 == 1 ? "key" : "key\($0)" }.first { row[$0] == nil }
        return row.adding([free ?? "key": .string(label)])
    }

    /// The paths to an object's texts, but not through lists.
    fileprivate func textPaths(depth: Int = 0) -> [String] {
        (depth < 3 ? members ?? [] : []).prefix(20).flatMap { key, value in
            value.string != nil ? [key] : value.textPaths(depth: depth + 1).map { key.prefix(200) + "." + $0 }
        }
    }
}
