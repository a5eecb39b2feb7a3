/// The queries whose answers a session can still show. It holds only the latest, so that memory is bounded.
struct RememberedAnswers {
    private static let most = 64

    private var queries: [Query] = []

    func contains(_ query: Query) -> Bool { queries.contains(query) }

    /// Returns the query that was forgotten to make room, if one was.
    @discardableResult
    mutating func insert(_ query: Query) -> Query? {
        guard !contains(query) else { return nil }
        queries.append(query)
        return queries.count > Self.most ? queries.removeFirst() : nil
    }
}
