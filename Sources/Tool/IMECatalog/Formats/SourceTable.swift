import Foundation
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

/// The cells that a catalog is made from, out of whatever kind of file held them.
struct SourceTable {
    /// The name that errors and warnings give the file.
    let fileName: String
    var cells: DelimitedTable
    /// It is nil if the format does not say whether there is a header.
    var hasHeader: Bool?
    /// True if the header was made up here, so that there is no choice of columns to report.
    var hasMadeUpHeader = false
    var warnings: [InputWarning] = []
}

extension SourceTable {
    /// The path may also be the folder of an unpacked GTFS feed, or the stops.txt in it.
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
}
