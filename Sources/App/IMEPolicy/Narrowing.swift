/// How an app works out an answer from an earlier, complete one. The `ime-aware` policy uses it to save queries.
///
/// Give one only if it yields exactly the backend's rows, in the backend's order. That does not hold for a backend
/// with typo tolerance, synonyms or ranking that the app cannot repeat.
public struct Narrowing<Row>: Sendable {
    package let covers: @Sendable (SearchRequest, SearchRequest) -> Bool
    package let narrow: @Sendable ([Row], SearchRequest) -> [Row]

    /// - Parameters:
    ///   - covers: Whether every row that matches the second request also matches the first.
    ///   - narrow: The answer to a request, from all the rows of one that covers it.
    public init(
        covers: @escaping @Sendable (SearchRequest, SearchRequest) -> Bool,
        narrow: @escaping @Sendable ([Row], SearchRequest) -> [Row]
    ) {
        self.covers = covers
        self.narrow = narrow
    }
}
