import IMECatalog
import IMEMatching
import IMEPolicy

extension Option {
    static let catalog = Option(
        "catalog", .inputFile,
        "Rows to search: CSV, TSV, JSON, xlsx, GTFS, an IME's dictionary or one name a line, zipped or not (default: built in)"
    )
    static let table = Option(
        "table", .text("NAME"), "Which of several: a workbook's sheet, a file in a zip, or the path to a list in JSON")
    static let nameColumn = Option(
        "name-column", .text("COLUMN"), "The names' header, JSON path (name.ja) or number from 1")
    static let readingColumn = Option(
        "reading-column", .text("COLUMN"), "The kana readings' header or number; none to ignore them")
    static let weightColumn = Option(
        "weight-column", .text("COLUMN"),
        "Numbers that rank rows, highest first; none for no column")
    static let drawColumn = Option(
        "draw-column", .text("COLUMN"),
        "How often synthetic typists look for each row; none for evenly (default: the weights)")
    static let searchColumn = Option(
        "search-column", .text("COLUMN"), "A further column that the text searches; repeats")
    static let encoding = Option(
        "encoding", .choice("NAME", ["utf-8", "utf-16", "cp932", "euc-jp", "euc-jis-2004", "gbk", "euc-kr"]),
        "The catalog's encoding, or without one the query log's (default: detected)")
    static let delimiter = Option(
        "delimiter", .choice("NAME", DelimitedTable.Delimiter.names),
        "comma, tab, semicolon or none (default: detected)")
    static let header = Option(
        "header", .choice("yes|no", ["yes", "no"]), "Whether the catalog has a header (default: detected)")
    static let tagSeparator = Option(
        "tag-separator", .text("CHARACTER"), "What stands between several tags in one cell (default |)")
    static let noMeCab = Option("no-mecab", .none, "Do not ask MeCab for missing readings")
}

extension OptionGroup {
    static let catalog = OptionGroup(
        "Catalog",
        [
            .catalog, .table, .nameColumn, .readingColumn, .weightColumn, .drawColumn, .searchColumn, .encoding,
            .delimiter, .header, .tagSeparator, .noMeCab,
        ])
}

extension Arguments {
    /// The catalog that was named, or else the built-in one.
    func catalog() throws -> Catalog {
        var options = Catalog.Options()
        options.nameColumn = self[.nameColumn]?.nfc
        options.readingColumn = self[.readingColumn]?.nfc
        options.weightColumn = self[.weightColumn]?.nfc
        options.searchColumns = all(.searchColumn).map(\.nfc)
        options.delimiter = try choice(.delimiter)
        options.usesMeCab = !has(.noMeCab)
        options.onGuessing = Terminal.showGuessing
        options.drawColumn = self[.drawColumn]?.nfc
        options.hasHeader = try self[.header].map { try Specification.Option("--header=\($0)").isOn() }
        if let separator = self[.tagSeparator] {
            guard let character = separator.first, separator.count == 1 else {
                throw InputError("--tag-separator needs one character, not \(quoted(separator))")
            }
            options.tagSeparator = character
        }
        if has(.catalog) {
            options.encoding = self[.encoding]
            options.table = self[.table]?.nfc
        }
        let catalog =
            try self[.catalog].map { try Catalog(contentsOfFile: $0, options: options) }
            ?? Catalog(name: "the built-in catalog", bytes: PackageResources.catalog_csv, options: options)
        for note in catalog.notes { Terminal.warn(note.explained) }
        return catalog
    }
}

extension Terminal {
    @Sendable static func showGuessing(_ done: Int, of total: Int) { progress("Guessing readings", done, of: total) }
}
