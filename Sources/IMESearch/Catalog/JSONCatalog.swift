import IMECore
import IMEFiles
import IMEJSON
import IMEStorage
import IMEUnicode

extension TextFile {
    /// A list of names may start with a bracket too, as in `[PR] …`.
    var holdsJSON: Bool {
        let start = bytes.lazy.filter { $0 > 0x20 }.prefix(2)
        return [".json", ".jsonl", ".ndjson"].contains(where: name.lowercased().hasSuffix)
            || ["{\"", "[{", "[\""].contains { start.elementsEqual($0.utf8) }
    }
}

extension DelimitedTable {
    /// Objects as rows under a header of their keys. A list in a member becomes the cell's tags.
    init(json file: TextFile, tagSeparator: Character) throws {
        self.init()
        let records = try Self.records(in: file)
        var columns: [String: Int] = [:]
        for member in records.lazy.flatMap({ $0.record.members ?? [] }) where columns[member.key] == nil {
            columns[member.key] = columns.count
            try file.locating { try Limit.columns.check(columns.count) }
        }
        try file.locating { try appendRow(columns.sorted { $0.value < $1.value }.map(\.key.trimmed.nfc), line: 1) }
        for (line, record) in records {
            var cells = Array(repeating: "", count: columns.count)
            for (key, value) in record.members ?? [] {
                let tags = (value.array ?? [value]).compactMap(\.scalarText)
                if let index = columns[key] { cells[index] = tags.joined(separator: String(tagSeparator)).trimmed.nfc }
            }
            try file.locating { try appendRow(cells, line: line) }
        }
    }

    private static func records(in file: TextFile) throws -> [(line: Int, record: JSON)] {
        if file.bytes.lazy.filter({ $0 > 0x20 }).starts(with: "[\"".utf8) {
            return try (JSON(file: file).array ?? []).map { (1, ["name": $0]) }
        }
        let records = try file.jsonRecords { $0 }
        guard records.count == 1, let members = records[0].record.members,
            Header.nameColumn(in: members.map(\.key)) == nil
        else { return records }
        // An API's reply wraps its rows, as in {"hits": […]}.
        let lists = members.compactMap(\.value.array).filter { $0.first?.members != nil }
        guard lists.count == 1 || file.firstMark == "[" else {
            throw file.error(#"expected a list of rows like {"name": "林檎", "reading": "りんご"}"#, line: records[0].line)
        }
        return lists.count == 1 ? lists[0].map { (records[0].line, $0) } : records
    }
}
