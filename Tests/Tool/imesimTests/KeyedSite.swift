import Foundation
import IMESupport
import TestSupport

/// A server that knows nothing of Japanese, with the built-in catalog's keys behind `/search`.
enum KeyedSite {
    /// `files` are served by path.
    static func serve(mostRows: Int = .max, files: [String: String] = [:]) throws -> MockService {
        let rows = try Shell("imesim keys --json").output.split(separator: "\n").map { line in
            let row = try JSON(parsing: String(line))
            let keys = (row["keys"]?.array ?? []).compactMap(\.string).joined(separator: " ")
            return (
                json: ["name": row["name"] ?? .null, "reading": row["reading"] ?? ""] as JSON,
                keys: Data(" \(keys) ".utf8)
            )
        }
        return MockService { request in
            guard let keys = request["keys"]?.split(whereSeparator: { $0 == " " || $0 == "+" }) else {
                let type = request.target.hasSuffix(".js") ? "text/javascript" : "text/html"
                return files[request.target].map { .init($0, headers: ["Content-Type: \(type); charset=utf-8"]) }
                    ?? .init(status: 404)
            }
            // Whole keys, then starts, then the rest.
            let ranks = [keys.map { " \($0) " }, keys.map { " \($0)" }, keys.map(String.init)].map {
                $0.map { Data($0.utf8) }
            }
            let found = rows.compactMap { row in
                ranks.firstIndex { $0.contains { row.keys.range(of: $0) != nil } }.map { (rank: $0, json: row.json) }
            }
            let limit = min(mostRows, request["limit"].flatMap(Int.init) ?? 0)
            return .init(JSON.array(found.sorted { $0.rank < $1.rank }.prefix(limit).map(\.json)).text)
        }
    }
}
