import Foundation
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

/// The cells that a catalog is made from, out of whatever kind of file held them.
struct SourceTable {
    /// For errors and warnings.
    let fileName: String
    var cells: DelimitedTable
    /// Nil where the format does not say.
    var hasHeader: Bool?
    /// True if the header was made up here, so that there is no choice of columns to report.
    var hasOwnHeader = false
    var warnings: [InputWarning] = []
}

extension SourceTable {
    /// One of several tables in a file.
    private typealias Choice = (name: String, read: () throws -> SourceTable)

    private static let tableExtensions = ["csv", "tsv", "txt", "json", "jsonl", "ndjson", "geojson", "xlsx"]

    /// A file, or the folder of an unpacked GTFS feed, or the stops.txt in it.
    init(path: String, options: Catalog.Options) throws {
        let isStops = path.lastPathPart == "stops.txt" && options.nameColumn == nil
        let folder = isStops ? String(path.dropLast("stops.txt".count)) : path + "/"
        let feed = try GTFSFeed { name in
            guard FileManager.default.fileExists(atPath: folder + name) else { return nil }
            return try TextFile(
                name: folder + name, bytes: TextFile.contents(of: folder + name).bytes, encoding: options.encoding)
        }
        if let feed {
            self = try feed.stops()
        } else {
            let (name, bytes) = try TextFile.contents(of: path)
            try self.init(name: name, bytes: bytes, options: options)
        }
    }

    init(name: String, bytes: [UInt8], options: Catalog.Options, isInArchive: Bool = false) throws {
        self = try InputError.locating(file: name) {
            let bytes = Deflate.isGzip(bytes) && !isInArchive ? try Deflate.gunzip(bytes) : bytes
            guard ZipArchive.isZip(bytes) else {
                return try SourceTable(
                    file: TextFile(name: name, bytes: bytes, encoding: options.encoding), options: options)
            }
            let archive = try ZipArchive(bytes)
            if let workbook = try Workbook(archive) {
                return try Self.sheet(of: workbook, fileName: name, options: options)
            }
            if isInArchive { throw InputError("this is an archive inside an archive; unzip it first") }
            return try Self.member(of: archive, fileName: name, options: options)
        }
    }

    init(file: TextFile, options: Catalog.Options) throws {
        let isUnguided = options.nameColumn == nil && options.delimiter == nil && options.hasHeader != true
        let start = String(decoding: file.bytes.drop { $0 <= 0x20 }.prefix(9), as: UTF8.self).lowercased()
        if options.delimiter == nil, ["<?xml", "<!doctype", "<html"].contains(where: start.hasPrefix) {
            throw file.error("this is XML or a web page, not a table; save the rows as CSV, xlsx or JSON")
        }
        if file.holdsJSON {
            try self.init(json: file, options: options)
        } else if let table = options.table {
            throw InputError(
                "the file is one table, so it has none called \(quoted(table))", settings: ["table"], file: file.name)
        } else if options.delimiter == nil, let drawn = try SourceTable(drawn: file) {
            self = drawn
        } else if options.isQueryList {
            try self.init(queryLog: file, options: options)
        } else if isUnguided && file.holdsDictionary {
            let entries = try file.dictionaryEntries().lazy.map {
                (line: $0.line, cells: [$0.text, $0.reading, $0.partOfSpeech])
            }
            try self.init(fileName: file.name, header: ["name", "reading", "品詞"], rows: entries)
        } else {
            self.init(fileName: file.name, cells: try DelimitedTable(file: file, delimiter: options.delimiter))
        }
        if let warning = file.encodingWarning { warnings.insert(warning, at: 0) }
    }

    init(fileName: String, header: [String], rows: some Sequence<(line: Int, cells: [String])>) throws {
        self.init(fileName: fileName, cells: DelimitedTable(), hasHeader: true)
        try InputError.locating(file: fileName) {
            try cells.appendRow(header, line: 1)
            for row in rows { try cells.appendRow(row.cells, line: row.line) }
        }
    }

    private static func sheet(of workbook: Workbook, fileName: String, options: Catalog.Options) throws -> SourceTable {
        let choices: [Choice] = workbook.sheets.filter { !$0.isHidden || options.table != nil }.map { sheet in
            (sheet.name, { SourceTable(fileName: fileName, cells: try workbook.table(of: sheet)) })
        }
        if let wanted = options.table { return try named(wanted, among: choices) }
        // A cover or a page of notes often comes first.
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

    private static func member(of archive: ZipArchive, fileName: String, options: Catalog.Options) throws -> SourceTable
    {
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
        // In a zip of one workbook, the name is a sheet's.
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
        guard cells.rowCount > 0, let row = CatalogLayout.recognisedHeader(in: TableSample(cells), options: options)
        else {
            return false
        }
        return !options.isQueryList || options.nameColumn != nil
            || Header.queryColumn(in: cells.cells(inRow: row)) != nil
    }
}

extension String {
    fileprivate var lastPathPart: String { String(split(separator: "/").last ?? "") }
}
