import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport

/// A catalog with each row's search keys, to be loaded into a backend. Its own cells go back as the file had them.
package struct KeyedCatalog: Sendable {
    private let catalog: Catalog
    private let matcher: IMEMatcher
    private let keys: [String]
    private let keysHeader: String
    private var versionHeader: String { keysHeader + "_version" }

    package init(_ catalog: Catalog, matcher: IMEMatcher, column: String) {
        self.catalog = catalog
        self.matcher = matcher
        keysHeader = column
        keys = (0..<catalog.count).parallelMap {
            matcher.keys(forRow: catalog.searchedCells(at: $0)).joined(separator: " ")
        }
    }

    package var jsonLines: [UInt8] {
        let names = catalog.savedNames
        let readings = catalog.savedReadings
        let facets = catalog.facets.filter { !isFromEarlierRun($0.name) }.map { (name: $0.name, cells: $0.savedCells) }
        return joiningRows { position in
            var row: JSON = [
                "name": .string(names[position]), "reading": .string(readings[position]),
                "keys": .array(Self.split(keys[position]).map(JSON.string)),
                "keys_version": .number(Double(SearchKeys.version)),
            ]
            if catalog.guesses[position] != nil { row = row.adding([Catalog.guessMarkHeader: .bool(true)]) }
            if !facets.isEmpty {
                row = row.adding(["facets": .object(facets.map { ($0.name, .string($0.cells[position])) })])
            }
            return row.text
        }
    }

    /// The catalog's own columns, the keys, their version, and a mark on any guessed reading. `guarded` counts the cells
    /// that got an apostrophe.
    package func csv(guardingFormulas: Bool) throws(InputError) -> (bytes: [UInt8], guarded: Int) {
        let own = catalog.savedColumns.filter { !isFromEarlierRun($0.header.trimmed) }
        if let taken = own.first(where: { [keysHeader, versionHeader].contains($0.header.trimmed) }) {
            throw InputError("the catalog has a column \(quoted(taken.header)) of its own", settings: ["keysColumn"])
        }
        if own.contains(where: { $0.header.trimmed == Catalog.guessMarkHeader }) {
            throw InputError("the catalog has a column \(quoted(Catalog.guessMarkHeader)) of its own; rename it")
        }
        let marks = keys.indices.map { catalog.guesses[$0] == nil ? "" : "true" }
        // Once a table has the column it keeps it, also when the last guess has been corrected.
        let hasMarks = !catalog.guesses.isEmpty || cells(under: Catalog.guessMarkHeader) != nil
        let columns =
            own + [(keysHeader, keys), (versionHeader, keys.map { _ in String(SearchKeys.version) })]
            + (hasMarks ? [(Catalog.guessMarkHeader, marks)] : [])
        let guarded = Locked(0)
        @Sendable func line(_ cells: [String]) -> String {
            cells.enumerated().map { column, cell in
                guard guardingFormulas, Self.needsGuard(cell) else { return Self.quoting(cell) }
                _ = guarded.add(1)
                // In the keys column a space follows the apostrophe, so that it does not become part of the first key.
                return Self.quoting((column == own.count ? "' " : "'") + cell)
            }.joined(separator: ",")
        }
        let rows = joiningRows { position in line(columns.map { $0.1[position] }) }
        let header = line(columns.map(\.0)) + "\n"
        return (Array(header.utf8) + rows, guarded.with { $0 })
    }

    /// Why the keys that the catalog holds no longer serve; nil if they do.
    package func staleness() throws(InputError) -> String? {
        guard let stored = cells(under: keysHeader), let versions = cells(under: versionHeader) else {
            throw InputError(
                "the catalog lacks the columns \(quoted(keysHeader)) and \(quoted(versionHeader))",
                settings: ["keysColumn"])
        }
        if let other = versions.first(where: { ![String(SearchKeys.version), ""].contains($0.trimmed) }) {
            return "its keys are of version \(other.printable), and these are of version \(SearchKeys.version)"
        }
        // Keys stored as a JSON list are read back as tags, so a cell is split at either separator.
        let separators = [" ", String(catalog.tagSeparator)].flatMap(\.unicodeScalars)
        func parts(_ cell: String) -> Set<String> {
            Set(cell.unicodeScalars.split(whereSeparator: separators.contains).map(String.init))
        }
        let stale = keys.indices.filter { position in
            let held = parts(stored[position])
            return !parts(keys[position]).isSubset(of: held)
                && !parts(keysBeforeGuarding(at: position)).isSubset(of: held)
        }
        return stale.first.map {
            "the keys of \(stale.count.counting("row")) do not fit the name and reading, first \(quoted(catalog.names[$0]))"
        }
    }

    /// The row's keys without the apostrophes that guard its formulas, since stored keys were made before those went in.
    private func keysBeforeGuarding(at position: Int) -> String {
        let cells = catalog.searchedCells(at: position) { cell in
            cell.hasPrefix("'") && Self.needsGuard(String(cell.dropFirst())) ? String(cell.dropFirst()) : cell
        }
        return matcher.keys(forRow: cells).joined(separator: " ")
    }

    private func cells(under header: String) -> [String]? { catalog.facets.first { $0.name == header }?.savedCells }

    /// The columns that this run replaces.
    private func isFromEarlierRun(_ header: String) -> Bool {
        [keysHeader, versionHeader, Catalog.guessMarkHeader].contains(header) && cells(under: versionHeader) != nil
    }

    /// A number, or a dash that stands for nothing, is no formula.
    private static func needsGuard(_ cell: String) -> Bool {
        cell.isFormula && cell.trimmed.count > 1 && Double(cell.trimmed) == nil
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
        let isPadded = cell.utf8.first == 0x20 || cell.utf8.last == 0x20
        return isPadded || cell.utf8.contains { $0 < 0x20 || $0 == 0x22 || $0 == 0x2C || $0 == 0x3B }
            ? cell.inCSVQuotes : cell
    }
}
