import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport

/// A catalog with each row's search keys, to be loaded into a backend.
package struct KeyedCatalog: Sendable {
    private let catalog: Catalog
    private let keys: [String]
    private let keysHeader: String
    private var versionHeader: String { keysHeader + "_version" }

    package init(_ catalog: Catalog, matcher: IMEMatcher, column: String) {
        self.catalog = catalog
        keysHeader = column
        keys = (0..<catalog.count).parallelMap {
            matcher.keys(forRow: catalog.searchedCells(at: $0)).joined(separator: " ")
        }
    }

    package var jsonLines: [UInt8] {
        let facets = catalog.facets.filter { !isStoredKeys($0.name) }
        return joiningRows { position in
            var row: JSON = [
                "name": .string(catalog.names[position]), "reading": .string(catalog.readings[position]),
                "keys": .array(Self.split(keys[position]).map(JSON.string)),
                "keys_version": .number(Double(SearchKeys.version)),
            ]
            if !facets.isEmpty {
                row = row.adding(["facets": .object(facets.map { ($0.name, .string($0.cells[position])) })])
            }
            return row.text
        }
    }

    /// The catalog's own columns, then the keys and their version. `guarded` counts the cells that got an apostrophe.
    package func csv(guardingFormulas: Bool) throws(InputError) -> (bytes: [UInt8], guarded: Int) {
        let own = catalog.columns.filter { !isStoredKeys($0.header) }
        if let taken = own.first(where: { [keysHeader, versionHeader].contains($0.header) }) {
            throw InputError("the catalog has a column \(quoted(taken.header)) of its own", settings: ["keysColumn"])
        }
        let columns = own + [(keysHeader, keys), (versionHeader, keys.map { _ in String(SearchKeys.version) })]
        let guarded = Locked(0)
        @Sendable func line(_ cells: [String]) -> String {
            cells.enumerated().map { column, cell in
                guard guardingFormulas, cell.isFormula, Double(cell) == nil else { return Self.quoting(cell) }
                _ = guarded.add(1)
                // As a key of its own, so that the first key still starts as it did.
                return Self.quoting((column == own.count ? "' " : "'") + cell)
            }.joined(separator: ",")
        }
        let rows = joiningRows { position in line(columns.map { $0.1[position] }) }
        return (Array((line(columns.map(\.0)) + "\n").utf8) + rows, guarded.add(0))
    }

    /// Why the keys that the catalog holds no longer serve; nil if they do.
    package func staleness() throws(InputError) -> String? {
        guard let stored = cells(under: keysHeader), let versions = cells(under: versionHeader) else {
            throw InputError(
                "the catalog lacks the columns \(quoted(keysHeader)) and \(quoted(versionHeader))",
                settings: ["keysColumn"])
        }
        if let other = versions.first(where: { $0 != String(SearchKeys.version) && !$0.isEmpty }) {
            return "its keys are of version \(other.printable), and these are of version \(SearchKeys.version)"
        }
        let separators = [" ", String(catalog.tagSeparator)].flatMap(\.unicodeScalars)
        func parts(_ cell: String) -> Set<String> {
            Set(cell.unicodeScalars.split(whereSeparator: separators.contains).map(String.init))
        }
        // A list in JSON is read as tags, and a guarded cell has an apostrophe more.
        let stale = keys.indices.filter { !parts(keys[$0]).isSubset(of: parts(stored[$0])) }
        return stale.first.map {
            "the keys of \(stale.count.counting("row")) do not fit the name and reading, first \(quoted(catalog.names[$0]))"
        }
    }

    private func cells(under header: String) -> [String]? { catalog.facets.first { $0.name == header }?.cells }

    /// The columns of an earlier run, which this one replaces.
    private func isStoredKeys(_ header: String) -> Bool {
        [keysHeader, versionHeader].contains(header) && cells(under: versionHeader) != nil
    }

    private func joiningRows(_ line: @Sendable (Int) -> String) -> [UInt8] {
        let batches = Array(keys.indices).batches(of: 4096).parallelMap { positions in
            var bytes: [UInt8] = []
            for position in positions { bytes += (line(position) + "\n").utf8 }
            return bytes
        }
        return Array(batches.joined())
    }

    private static func split(_ keys: String) -> [String] {
        keys.unicodeScalars.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
    }

    private static func quoting(_ cell: String) -> String {
        cell.utf8.contains { $0 < 0x20 || $0 == 0x22 || $0 == 0x2C || $0 == 0x3B } ? cell.inCSVQuotes : cell
    }
}
