import IMEMatching
import IMEPolicy
import IMESupport

/// A transit feed's stops, with the readings that GTFS-JP keeps in translations.txt under the language ja-Hrkt.
struct GTFSFeed {
    /// One of the feed's files, with its cells found by header.
    private struct Records {
        let table: DelimitedTable
        let headers: [String]
        let rows: Range<Int>

        /// Nil if no header has this column.
        init?(_ file: TextFile, having column: String) throws {
            let table = try DelimitedTable(file: file)
            guard
                let row = (0..<min(table.rowCount, 10)).first(where: {
                    table.cells(inRow: $0).contains { $0.folded == column }
                })
            else { return nil }
            self.table = table
            headers = table.cells(inRow: row).map(\.folded)
            rows = row + 1..<table.rowCount
        }

        subscript(row: Int, header: String) -> String { headers.firstIndex(of: header).map { table[row, $0] } ?? "" }
    }

    private let fileName: String
    private let records: Records
    private var warnings: [InputWarning] = []
    private var readingsByID: [String: String] = [:]
    private var readingsByName: [String: String] = [:]

    /// `open` gives one of the feed's files, if it is there. Nil if this is no feed.
    init?(open: (String) throws -> TextFile?) throws {
        guard let stops = try open("stops.txt"), let records = try Records(stops, having: "stop_name") else {
            return nil
        }
        fileName = stops.name
        self.records = records
        let translated = try open("translations.txt")
        warnings = [stops, translated].compactMap { $0?.encodingWarning }
        guard let translations = try translated.flatMap({ try Records($0, having: "translation") }) else { return }
        // The older layout is trans_id,lang,translation, where trans_id is the text in whichever file.
        let isOld = translations.headers.contains("trans_id")
        for row in translations.rows {
            let language = translations[row, isOld ? "lang" : "language"]
            let reading = translations[row, "translation"]
            guard ["ja-hrkt", "ja-hira", "ja-kana"].contains(where: language.folded.hasPrefix), !reading.isEmpty,
                isOld
                    || (translations[row, "table_name"].folded == "stops"
                        && translations[row, "field_name"].folded == "stop_name")
            else { continue }
            if translations[row, "record_id"].isEmpty {
                readingsByName[translations[row, isOld ? "trans_id" : "field_value"]] = reading
            } else {
                readingsByID[translations[row, "record_id"]] = reading
            }
        }
    }

    private func reading(ofRow row: Int) -> String? {
        readingsByID[records[row, "stop_id"]] ?? readingsByName[records[row, "stop_name"]]
    }

    /// A stop is listed once for each pole or platform, but a rider looks for it once.
    func stops() throws -> SourceTable {
        let facets = records.headers.indices.filter { records.headers[$0] != "stop_name" }
        let ids = Set(records.rows.map { records[$0, "stop_id"] }).subtracting([""])
        func isPart(_ row: Int) -> Bool {
            records[row, "location_type"] != "1" && ids.contains(records[row, "parent_station"])
        }
        let parts = Dictionary(grouping: records.rows.filter(isPart)) { records[$0, "parent_station"] }
        // The other types are entrances and places inside a station.
        let stations = records.rows.filter { !isPart($0) && !["2", "3", "4"].contains(records[$0, "location_type"]) }
        let all = stations.map { row in
            let name = records[row, "stop_name"]
            // Some feeds give readings to the poles alone. The shortest name is the nearest to the station's.
            let poles = parts[records[row, "stop_id"], default: []].filter { records[$0, "stop_name"].hasPrefix(name) }
                .sorted { records[$0, "stop_name"].count < records[$1, "stop_name"].count }
            return (row: row, name: name, reading: ([row] + poles).lazy.compactMap(reading).first ?? "")
        }
        let namesWithReadings = Set(all.filter { !$0.reading.isEmpty }.map(\.name))
        var seen = Set<[String]>()
        let distinct = all.filter {
            !($0.reading.isEmpty && namesWithReadings.contains($0.name)) && seen.insert([$0.name, $0.reading]).inserted
        }
        let nameColumn = records.headers.firstIndex(of: "stop_name") ?? 0
        let saved = records.table.savedText
        var table = try SourceTable(
            fileName: fileName, header: ["stop_name", "reading"] + facets.map { records.headers[$0] },
            rows: distinct.lazy.map { stop in
                (
                    line: records.table.line(ofRow: stop.row),
                    cells: [saved(stop.row, nameColumn), stop.reading] + facets.map { saved(stop.row, $0) }
                )
            })
        table.warnings = warnings
        if distinct.count < records.rows.count {
            let left = (records.rows.count - distinct.count).counting("row")
            table.warnings.append(InputWarning("left out \(left) for entrances, or for further platforms of a stop"))
        }
        return table
    }
}
