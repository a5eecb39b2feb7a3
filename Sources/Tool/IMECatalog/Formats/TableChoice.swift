import IMEMatching
import IMEPolicy
import IMESupport

/// Chooses which table to read from a file that has several: a workbook's sheets, or the files in a zip.
extension SourceTable {
    private typealias Choice = (name: String, read: () throws -> SourceTable)

    private static let tableExtensions = ["csv", "tsv", "txt", "json", "jsonl", "ndjson", "geojson", "xlsx"]

    static func sheet(of workbook: Workbook, fileName: String, options: Catalog.Options) throws -> SourceTable {
        let choices: [Choice] = workbook.sheets.filter { !$0.isHidden || options.table != nil }.map { sheet in
            (sheet.name, { SourceTable(fileName: fileName, cells: try workbook.table(of: sheet)) })
        }
        if let wanted = options.table { return try named(wanted, among: choices) }
        // A cover or a page of notes often comes first, so sheets are read until one has a header that we know.
        var filled: [(name: String, table: SourceTable)] = []
        for choice in choices where filled.last?.table.hasKnownHeader(options) != true {
            let table = try choice.read()
            if table.cells.rowCount > 0 { filled.append((choice.name, table)) }
        }
        guard var chosen = filled.first(where: { $0.table.hasKnownHeader(options) }) ?? filled.first else {
            throw InputError("the workbook has no cells")
        }
        if choices.count > 1 {
            let note = "read the sheet \(quoted(chosen.name)), of \(listing(choices.map(\.name)))"
            chosen.table.warnings.append(InputWarning(note, settings: ["table"]))
        }
        return chosen.table
    }

    static func member(of archive: ZipArchive, fileName: String, options: Catalog.Options) throws -> SourceTable {
        if options.table == nil, let stops = archive.paths.first(where: { $0.lastPathPart == "stops.txt" }) {
            let feed = try GTFSFeed { name in
                let path = stops.dropLast("stops.txt".count) + name
                guard archive.paths.contains(String(path)) else { return nil }
                return try TextFile(
                    name: "\(fileName)/\(path)", bytes: archive.contents(of: String(path)), encoding: options.encoding)
            }
            if let feed { return try feed.stops() }
        }
        func choice(_ path: String, isNamed: Bool = false) -> Choice {
            var inner = options
            if isNamed { inner.table = nil }
            return (
                path,
                {
                    try Self(
                        name: "\(fileName)/\(path)", bytes: archive.contents(of: path), options: inner,
                        isInArchive: true)
                }
            )
        }
        let tables = archive.paths.count == 1 ? archive.paths : archive.paths.filter(mayBeTable)
        // If the zip holds one workbook, a name that is none of its files is passed on as the name of a sheet.
        if let wanted = options.table,
            tables.count > 1 || archive.paths.contains(where: { $0.lastPathPart == wanted.lastPathPart })
        {
            return try named(wanted, among: archive.paths.map { choice($0, isNamed: true) })
        }
        if tables.count == 1 { return try choice(tables[0]).read() }
        // Search Console's export has a file for queries, one for pages, and so on.
        for path in tables.prefix(20) where options.isQueryList {
            if let table = try? choice(path).read(), table.hasKnownHeader(options) { return table }
        }
        guard !tables.isEmpty else { throw InputError("the archive has no CSV, TSV, text, JSON or xlsx file") }
        throw InputError("the archive has several tables; choose one of \(listing(tables))", settings: ["table"])
    }

    private static func mayBeTable(_ path: String) -> Bool {
        let name = path.lastPathPart.lowercased()
        return tableExtensions.contains { name.hasSuffix("." + $0) }
            && !["readme", "licen", "copying", "notice", "利用規約", "はじめに", "お読み"].contains(where: name.contains)
    }

    private static func named(_ name: String, among choices: [Choice]) throws -> SourceTable {
        guard
            let choice = choices.first(where: { $0.name == name })
                ?? choices.first(where: { $0.name.lastPathPart == name })
        else { throw InputError.unknown("table", name, among: choices.map(\.name)) }
        return try choice.read()
    }

    static func listing(_ names: [String]) -> String {
        names.prefix(8).map(quoted).joined(separator: ", ") + (names.count > 8 ? ", …" : "")
    }

    private func hasKnownHeader(_ options: Catalog.Options) -> Bool {
        guard cells.rowCount > 0, let row = TableSample(cells).recognisedHeader(options: options) else { return false }
        return !options.isQueryList || options.nameColumn != nil
            || Header.queryColumn(in: cells.cells(inRow: row)) != nil
    }
}

extension String {
    var lastPathPart: String { String(split(separator: "/").last ?? "") }
}
