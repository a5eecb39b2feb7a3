import IMEMatching
import IMEPolicy

/// An Excel workbook (xlsx). A sheet is read only when it is asked for.
struct Workbook {
    struct Sheet {
        let name: String
        let isHidden: Bool
        fileprivate let path: String
    }

    private(set) var sheets: [Sheet] = []
    private let archive: ZipArchive
    private var strings: [DelimitedTable.SavedCell] = []

    private static let mostSheets = 1_000

    /// Nil if the archive is not a workbook.
    init?(_ archive: ZipArchive) throws {
        self.archive = archive
        if archive.paths.contains("xl/workbook.bin") || Set(archive.paths).isSuperset(of: ["mimetype", "content.xml"]) {
            throw InputError("this workbook is xlsb or OpenDocument; save it as xlsx or CSV")
        }
        guard let main = archive.paths.first(where: { $0.hasPrefix("xl/workbook") && $0.hasSuffix(".xml") }) else {
            return nil
        }
        let links = try elements("Relationship", in: "xl/_rels/\(main.dropFirst(3)).rels")
        var paths: [String: String] = [:]
        for link in links {
            let target = link["Target"] ?? ""
            let path = target.hasPrefix("/") ? String(target.dropFirst()) : "xl/" + target
            if link["Type"]?.hasSuffix("/worksheet") == true { paths[link["Id"] ?? ""] = path }
            if link["Type"]?.hasSuffix("/sharedStrings") == true { strings = try sharedStrings(at: path) }
        }
        sheets = try elements("sheet", in: main).compactMap { sheet in
            sheet.first { $0.key.withoutPrefix == "id" }.flatMap { paths[$0.value] }.map { path in
                Sheet(
                    name: (sheet["name"] ?? "").nfc, isHidden: sheet["state", default: "visible"] != "visible",
                    path: path)
            }
        }
        guard sheets.count <= Self.mostSheets else {
            throw InputError("more than \(Self.mostSheets.counting("sheet")), which is the limit")
        }
    }

    /// A row's line is its number in the sheet.
    func table(of sheet: Sheet) throws -> DelimitedTable {
        var reader = SheetReader(strings: strings)
        try XMLReader.read(sheet.path, in: archive) { try reader.add($0) }
        return try reader.table()
    }

    private func elements(_ wanted: String, in path: String) throws -> [[String: String]] {
        var found: [[String: String]] = []
        try XMLReader.read(path, in: archive) { event in
            if case .start(wanted, let attributes) = event, found.count <= 10 * Self.mostSheets {
                found.append(attributes)
            }
        }
        return found
    }

    private func sharedStrings(at path: String) throws -> [DelimitedTable.SavedCell] {
        var strings = [DelimitedTable.SavedCell]()
        var builder = CellTextBuilder()
        try XMLReader.read(path, in: archive) { event in
            guard case .end("si", _) = event else { return try builder.add(event) }
            strings.append(builder.take())
            try Limit.valuesInFile.check(strings.count)
        }
        return strings
    }
}
