import IMECatalog
import IMEMatching
import IMEPolicy

extension Option {
    static let queryLog = Option(
        "queries", .inputFile,
        "Type these real queries, not the catalog's names: a log, uniq -c's output, or an export of Search Console or GA4"
    )
    static let queryColumn = Option(
        "query-column", .text("COLUMN"), "The queries' header, or its number from 1")
    static let countColumn = Option(
        "count-column", .text("COLUMN"), "The counts' header or number; none if each row is one search")
}

extension Arguments {
    /// The queries of `--queries`, read as a catalog whose weights are their counts. Nil without that option.
    func queryLog() throws -> Catalog? {
        guard let path = self[.queryLog] else { return nil }
        var options = Catalog.Options()
        options.isQueryList = true
        options.usesMeCab = !has(.noMeCab)
        options.onGuessing = Terminal.showGuessing
        options.nameColumn = self[.queryColumn]?.nfc
        options.weightColumn = self[.countColumn]?.nfc
        // A message about the log must not suggest the catalog's flags, so each is swapped for the log's own or dropped.
        // The log takes --encoding only where no catalog is named.
        var ownSettings = ["nameColumn": "queryColumn", "weightColumn": "countColumn"]
        if !has(.catalog) {
            options.encoding = self[.encoding]
            ownSettings["encoding"] = "encoding"
        }
        func withOwnSettings(_ message: InputError) -> InputError {
            var message = message
            message.settings = message.settings.compactMap { ownSettings[$0] }
            return message
        }
        do {
            let queries = try Catalog(contentsOfFile: path, options: options)
            for note in queries.notes { Terminal.warn(withOwnSettings(note).explained) }
            return queries
        } catch let error as InputError {
            throw withOwnSettings(error)
        }
    }
}
