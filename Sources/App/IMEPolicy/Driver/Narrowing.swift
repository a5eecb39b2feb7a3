/// How an app picks and orders the rows for a request from a page that holds them. The driver passes every answer
/// through it, and `ime-aware` saves queries by passing an earlier, complete one.
///
/// Give one only if it keeps every row that should be shown. That does not hold for a backend with typo tolerance,
/// synonyms or ranking that the app cannot repeat.
public struct Narrowing<Row>: Sendable {
    package let covers: @Sendable (SearchRequest, SearchRequest) -> Bool
    package let narrow: @Sendable ([Row], SearchRequest) -> [Row]

    /// - Parameters:
    ///   - covers: Whether every row that matches the second request also matches the first.
    ///   - narrow: The answer to a request, from its own page or from all the rows of one that covers it.
    public init(
        covers: @escaping @Sendable (SearchRequest, SearchRequest) -> Bool,
        narrow: @escaping @Sendable ([Row], SearchRequest) -> [Row]
    ) {
        self.covers = covers
        self.narrow = narrow
    }
}
