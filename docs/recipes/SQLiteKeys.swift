// Search keys in SQLite, from the table to the screen. Every suffix of every key is indexed, so "contains" is a range
// scan, at any length.
import IMEMatching
import SQLite3

struct Item: Sendable {
    let id: Int
    let name: String
    let reading: String
}

/// A view model. Tell it of every edit, and draw `rows`.
@MainActor final class ItemSearch {
    private(set) var rows: [Item] = []
    private(set) var isLoading = false
    private(set) var failure: (any Error)?
    private var driver: SearchDriver<Item>?

    init(store: ItemStore) {
        driver = SearchDriver(
            policy: .imeLive,
            // The driver matches and ranks each page, which holds some rows that only share a key.
            narrowing: .ime(name: { $0.name }, reading: { $0.reading }, order: { $0.id < $1.id }),
            search: { try await store.page(for: $0.text, limit: 100) },
            show: { [weak self] _, rows in
                self?.rows = rows
                self?.failure = nil
            },
            fail: { [weak self] _, error in self?.failure = error },
            loading: { [weak self] in self?.isLoading = $0 })
    }

    func edited(_ field: FieldState) { driver?.edited(field) }

    /// Call it after items are saved or removed.
    func refresh() { driver?.refresh() }
}

/// Among equal matches the lower id comes first, so give the popular items low ones.
actor ItemStore {
    private let database: Database

    init(path: String) throws {
        let database = try Database(path: path)
        try database.run("create table if not exists items (id integer primary key, name text, reading text)")
        try database.run(
            """
            create table if not exists suffixes (
                inside integer, suffix text, item integer, primary key (inside, suffix, item)
            ) without rowid
            """)
        try database.run("create index if not exists suffixes_by_item on suffixes (item)")
        // Stored keys suit only texts' keys of their own version.
        if try database.run("pragma user_version") != [[String(SearchKeys.version)]] {
            try database.transaction {
                try database.write(database.run("select id, name, reading from items").map(Item.init))
                try database.run("pragma user_version = \(SearchKeys.version)")
            }
        }
        self.database = database
    }

    /// Adds items, or replaces those with the same ids.
    func save(_ items: [Item]) throws { try database.transaction { try database.write(items) } }

    func remove(id: Int) throws {
        try database.transaction {
            try database.run("delete from suffixes where item = ?", String(id))
            try database.run("delete from items where id = ?", String(id))
        }
    }

    /// Whole keys, then starts, then the rest. Fewer than `limit` rows means that there are no more.
    func page(for text: String, limit: Int) throws -> [Item] {
        try Task.checkCancellation()
        // No character sorts after U+10FFFF.
        let places = [(inside: "0", ending: ""), ("0", "\u{10FFFF}"), ("1", "\u{10FFFF}")]
        let keys = SearchKeys.forText(text)
        var page: [Item] = []
        for (inside, ending) in places where page.count < limit {
            var found: [Int: Item] = [:]
            for key in keys {
                let rows = try database.run(Self.find, inside, key, key + ending, String(limit))
                for item in rows.map(Item.init) { found[item.id] = item }
            }
            for item in page { found[item.id] = nil }
            page += found.values.sorted { $0.id < $1.id }
        }
        return Array(page.prefix(limit))
    }

    static let find = """
        select id, name, reading from items where id in (
            select distinct item from suffixes where inside = ? and suffix between ? and ? order by +item limit ?
        )
        """
}

extension Item {
    fileprivate init(cells: [String]) { self.init(id: Int(cells[0]) ?? 0, name: cells[1], reading: cells[2]) }
}

extension Database {
    /// A text's keys are never longer.
    private static let longestKey = 16

    fileprivate func write(_ items: [Item]) throws {
        for item in items {
            let id = String(item.id)
            try run("replace into items values (?, ?, ?)", id, item.name, item.reading)
            try run("delete from suffixes where item = ?", id)
            for key in SearchKeys.forRow(name: item.name, reading: item.reading) {
                for start in 0..<max(1, key.unicodeScalars.count) {
                    let suffix = String(Substring(key.unicodeScalars.dropFirst(start).prefix(Self.longestKey)))
                    try run("insert or ignore into suffixes values (?, ?, ?)", start > 0 ? "1" : "0", suffix, id)
                }
            }
        }
    }
}

/// As much of SQLite as this needs. Every value is bound, and read, as text.
final class Database {
    struct Failure: Error { let message: String }

    private var connection: OpaquePointer?

    init(path: String) throws {
        guard sqlite3_open(path, &connection) == SQLITE_OK else { throw failure }
    }

    deinit { sqlite3_close(connection) }

    private var failure: Failure { Failure(message: String(cString: sqlite3_errmsg(connection))) }

    @discardableResult
    func run(_ sql: String, _ values: String...) throws -> [[String]] {
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(connection, sql, -1, &statement, nil) == SQLITE_OK else { throw failure }
        defer { sqlite3_finalize(statement) }
        // SQLITE_TRANSIENT, which Swift does not import: SQLite copies the text.
        let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        for (number, value) in zip(1..., values) {
            guard sqlite3_bind_text(statement, Int32(number), value, -1, copying) == SQLITE_OK else { throw failure }
        }
        var rows: [[String]] = []
        while true {
            let status = sqlite3_step(statement)
            if status == SQLITE_DONE { return rows }
            guard status == SQLITE_ROW else { throw failure }
            let columns = 0..<sqlite3_column_count(statement)
            rows.append(columns.map { sqlite3_column_text(statement, $0).map { String(cString: $0) } ?? "" })
        }
    }

    func transaction(_ work: () throws -> Void) throws {
        try run("begin")
        do {
            try work()
            try run("commit")
        } catch {
            _ = try? run("rollback")
            throw error
        }
    }
}
