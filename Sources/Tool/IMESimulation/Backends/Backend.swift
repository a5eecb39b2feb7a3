import IMECatalog
import IMEMatching
import IMEPolicy

/// What a backend said to one request.
package struct Answer: Sendable {
    /// The names of the first rows.
    package var names: [String]
    /// How many rows there were, counted no further than was asked for.
    package var count: Int
    package var measuredLatency: Double?
    /// Why there is no answer. A failure is never taken for an answer without rows.
    package var failure: String?
    /// Beside `names`, where the client is to match and rank the rows itself.
    package var readings: [String]?
    /// How many rows the service was told to send at most.
    package var limit: Int?
    /// Set if the service was asked by search keys.
    package var keysVersion: Int?

    package init(names: [String], count: Int? = nil, measuredLatency: Double? = nil, failure: String? = nil) {
        self.names = names
        self.count = count ?? names.count
        self.measuredLatency = measuredLatency
        self.failure = failure
    }
}

/// Where rows come from.
package protocol Backend: Sendable {
    /// Stands in the matcher's column of a report.
    var name: String { get }
    /// Set for a catalog, which is cheap to ask.
    var index: SearchIndex? { get }
    /// Whether it is a service whose answers are all `Answer.isKeyed`.
    var isKeyed: Bool { get }
    /// Each answer names at least its first `named` rows, and counts up to `counted`.
    func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer]
}

extension Backend {
    package var isKeyed: Bool { false }
}

extension SearchIndex: Backend {
    package var name: String { matcher.rawValue }
    package var index: SearchIndex? { self }

    package func answers(to requests: [SearchRequest], named: Int, counted: Int) -> [Answer] {
        requests.parallelMap { request in
            let found = positions(for: request, limit: max(named, counted))
            return Answer(names: found.prefix(named).map { catalog.names[$0] }, count: found.count)
        }
    }
}

struct ClosureBackend: Backend {
    let name = "custom"
    let index: SearchIndex? = nil
    let search: @Sendable (SearchRequest) throws -> [String]

    func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        try requests.map { request in
            let names = try search(request)
            return Answer(names: names.prefix(named).map(\.nfc), count: names.count)
        }
    }
}
