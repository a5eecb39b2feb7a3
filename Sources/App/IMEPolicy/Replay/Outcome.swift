/// What asking for one text leads to.
package struct Outcome: Sendable {
    /// Before any cost per row.
    package var latency: Double
    /// How many rows match, counted at least as far as any policy fetches.
    package var rowCount: Int32
    /// How many rows stand above the target, if it is among the visible ones.
    package var targetRow: Int32?
    /// How many asks for it fail, in one search, before one is answered.
    package var failures: Int32
    /// False if the backend may have left out rows, however few it gave.
    package var isExhaustive: Bool

    package init(
        latency: Double, rowCount: Int32 = 0, targetRow: Int32? = nil, failures: Int32 = 0, isExhaustive: Bool = true
    ) {
        self.latency = latency
        self.rowCount = rowCount
        self.targetRow = targetRow
        self.failures = failures
        self.isExhaustive = isExhaustive
    }
}

/// What a replay knows of the backend during one search.
package struct Outcomes {
    /// By `Query.id`.
    let listed: [Outcome]
    /// For a query past the end of those.
    let unlisted: (Query) -> Outcome
    /// What is shown for a query, out of the rows fetched for its source. If nil, a narrowed answer is taken to equal
    /// the backend's.
    let shown: ((Query, _ source: Query, _ fetched: Int) -> Outcome)?

    package init(
        listed: [Outcome] = [], unlisted: @escaping (Query) -> Outcome, shown: ((Query, Query, Int) -> Outcome)? = nil
    ) {
        self.listed = listed
        self.unlisted = unlisted
        self.shown = shown
    }

    subscript(query: Query) -> Outcome { query.id < listed.count ? listed[Int(query.id)] : unlisted(query) }
}
