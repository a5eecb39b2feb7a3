import IMEMatching
import IMEPolicy
import IMESupport

extension TextFile {
    /// A list of names may start with a bracket too, as in `[PR] …`.
    var holdsJSON: Bool {
        let start = bytes.lazy.filter { $0 > 0x20 }.prefix(6)
        return [".json", ".jsonl", ".ndjson"].contains(where: name.lowercased().hasSuffix)
            || ["{\"", "[{", "[\"", "[[\"", "[[{", "[null,"].contains { start.starts(with: $0.utf8) }
    }
}

extension SourceTable {
    /// Nested objects can have any number of keys, so only so many of those become columns.
    private static let mostNestedColumns = 200

    /// Objects as rows under a header of their paths, such as `name.ja`. A list in a member becomes the cell's tags.
    init(json file: TextFile, options: Catalog.Options) throws {
        let found = try JSONRows(file, options: options)
        let records = found.records
        let separator = String(options.tagSeparator)
        if records.first?.record.array != nil {
            self.init(fileName: file.name, cells: DelimitedTable(), warnings: found.warnings)
            for (line, record) in records {
                let row = (record.array ?? [record]).map { $0.scalarText ?? "" }
                try file.locating { try cells.appendRow(row, line: line) }
            }
            return
        }
        let wanted =
            [options.nameColumn, options.readingColumn, options.weightColumn, options.drawColumn]
            + options.searchColumns
        var header = [String]()
        var columns = [ExactText: Int]()
        var rows = [(line: Int, cells: [String])]()
        for (line, record) in records {
            var cells = Array(repeating: "", count: header.count)
            try file.locating(line: line) {
                for leaf in record.leaves() {
                    let path = ExactText(leaf.path)
                    if columns[path] == nil {
                        if leaf.isNested && header.count >= Self.mostNestedColumns && !wanted.contains(leaf.path) {
                            continue
                        }
                        columns[path] = header.count
                        header.append(leaf.path)
                        cells.append("")
                        try Limit.columns.check(header.count)
                    }
                    guard let index = columns[path], !leaf.text.isEmpty else { continue }
                    cells[index] += (cells[index].isEmpty ? "" : separator) + leaf.text
                }
                try Limit.valuesInFile.check(header.count * rows.count)
            }
            rows.append((line, cells))
        }
        try self.init(fileName: file.name, header: header, rows: rows)
        warnings = found.warnings
    }
}

extension JSON {
    typealias Leaf = (path: String, text: String, isNested: Bool)

    /// Every value that is not a list or an object, under the keys that lead to it.
    func leaves() -> [Leaf] {
        var leaves: [Leaf] = []
        func visit(_ json: JSON, path: String, isNested: Bool) {
            if let members = json.members {
                // A long key would otherwise be copied into every path below it.
                guard path.utf8.count <= 1000 else { return }
                for (key, value) in members { visit(value, path: path + "." + key, isNested: true) }
            } else if let elements = json.array, !elements.isEmpty {
                // A list in a list is a shape's coordinates, not tags.
                for element in elements where element.array == nil { visit(element, path: path, isNested: isNested) }
            } else {
                leaves.append((path, json.scalarText ?? "", isNested))
            }
        }
        for (key, value) in members ?? [("name", self)] { visit(value, path: key, isNested: false) }
        return leaves
    }
}
