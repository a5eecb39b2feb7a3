import IMEMatching
import IMEPolicy

/// The rows that a search box searches.
public struct Catalog: Sendable {
    /// One row, as a search returns it.
    public struct Row: Hashable, Sendable {
        /// Where the row stands in its catalog, from 0.
        public let position: Int
        /// What is shown and searched, in NFC.
        public let name: String
        /// Its kana; empty if it has none.
        public let reading: String

        package init(position: Int, name: String, reading: String) {
            self.position = position
            self.name = name
            self.reading = reading
        }
    }

    /// How to read a catalog file. Whatever is left unset is detected.
    public struct Options: Sendable {
        /// A header, or a column's number from 1.
        public var nameColumn: String?
        /// The column of kana, likewise; `none` ignores it.
        public var readingColumn: String?
        /// The column of numbers that rank rows which match equally well, likewise.
        public var weightColumn: String?
        /// How often a synthetic typist looks for each row; `none` draws them evenly. By default, the weights.
        public var drawColumn: String?
        /// Further columns that the text searches.
        public var searchColumns: [String] = []
        /// Which of several: a workbook's sheet, a file in a zip, or the path to a list in JSON.
        public var table: String?
        /// Such as `utf-8` or `cp932`.
        public var encoding: String?
        /// Whether the first line names the columns.
        public var hasHeader: Bool?
        /// Whether MeCab, if installed, supplies readings that the file lacks.
        public var usesMeCab = true
        package var delimiter: DelimitedTable.Delimiter?
        /// Stands between the tags of one cell.
        package var tagSeparator: Character = "|"
        /// A list of queries, whose weights are their counts.
        package var isQueryList = false
        /// Told how many names have been given readings, and how many need one. It is called from any thread.
        package var onGuessing: @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }

        /// Leaves everything to be detected.
        public init() {}
    }

    package struct Column: Sendable {
        package let name: String
        package var cells: [String]
        /// By position, the cells that the file had otherwise than trimmed and in NFC.
        var untidyCells: [Int: String] = [:]
    }

    package internal(set) var names: [String] = []
    /// Empty where a row has none.
    package internal(set) var readings: [String] = []
    /// By position, every reading that was guessed for a row. The likeliest comes first, and is its `reading`.
    package internal(set) var guesses: [Int: [String]] = [:]
    package internal(set) var weights: [Double]?
    /// How often each row is searched for, which need not be what ranks it.
    package internal(set) var drawWeights: [Double]?
    package internal(set) var facets: [Column] = []
    var searchedColumns: [Column] = []
    /// Nil for a catalog from memory.
    var file: FileColumns?
    package internal(set) var tagSeparator: Character = "|"
    /// In a query log, the row that each search was for; empty where that is unknown.
    package internal(set) var targets: [String]?
    package internal(set) var notes: [InputWarning] = []

    /// What was guessed, skipped or missing when the file was read.
    public var warnings: [String] { notes.map(\.description) }

    /// How many rows it has.
    public var count: Int { names.count }

    package subscript(position: Int) -> Row {
        Row(position: position, name: names[position], reading: readings[position])
    }

    /// The distinct values of a facet, in the order they first appear.
    public func tokens(inFacet name: String) throws(InputError) -> [SearchToken] {
        guard let facet = facet(named: name) else { throw .unknown("facet", name, among: facets.map(\.name)) }
        return facet.cells.flatMap(tags).withoutRepeats.map { SearchToken(facet: name, value: $0) }
    }

    /// Throws if the catalog lacks the token's facet or value.
    package func validate(_ token: SearchToken) throws(InputError) {
        let values = try tokens(inFacet: token.facet).map(\.value)
        if !values.contains(token.value) { throw .unknown(token.facet, token.value, among: values) }
    }

    func facet(named name: String) -> Column? {
        facets.first { $0.name == name } ?? facets.first { $0.name.folded == name.folded }
    }

    func tags(in cell: String) -> [String] { cell.split(separator: tagSeparator).map(\.trimmed).filter { !$0.isEmpty } }

    func selecting(_ positions: [Int]) -> Catalog {
        func select(_ column: Column) -> Column { Column(name: column.name, cells: positions.map { column.cells[$0] }) }
        var selectedGuesses: [Int: [String]] = [:]
        for (new, old) in positions.enumerated() { selectedGuesses[new] = guesses[old] }
        return Catalog(
            names: positions.map { names[$0] }, readings: positions.map { readings[$0] }, guesses: selectedGuesses,
            weights: weights.map { weights in positions.map { weights[$0] } }, facets: facets.map(select),
            searchedColumns: searchedColumns.map(select), tagSeparator: tagSeparator)
    }
}

extension Catalog {
    /// A catalog from memory. A kana name needs no reading.
    public init(rows: [(name: String, reading: String)]) {
        self.init(names: rows.map(\.name.nfc), readings: rows.map(\.reading.nfc))
    }

    /// Reads CSV, TSV, JSON, JSON Lines, xlsx, a GTFS feed, an IME's dictionary or one name a line, in any usual
    /// encoding, zipped or not.
    public init(contentsOfFile path: String, options: Options = Options()) throws {
        try self.init(SourceTable(path: path, options: options), options: options)
    }

    /// What a typist types for a row: its reading, or else its name.
    package func typedForm(at position: Int) -> String {
        readings[position].isEmpty ? names[position] : readings[position]
    }
}
