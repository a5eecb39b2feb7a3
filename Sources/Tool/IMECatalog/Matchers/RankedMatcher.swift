import IMEMatching

/// The `ime` matchers over a catalog. Within a tier, heavier rows come first, and then catalog order.
struct RankedMatcher: TextMatching {
    private let index: MatchIndex
    /// Each rank's position in the catalog.
    private let order: [Int]

    init(_ catalog: Catalog, matcher: IMEMatcher) {
        let order =
            catalog.weights.map { weights in weights.indices.sorted { weights[$0] > weights[$1] } }
            ?? Array(0..<catalog.count)
        self.order = order
        index = MatchIndex(count: order.count, matcher: matcher) { catalog.searchedCells(at: order[$0]) }
    }

    func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        index.ranks(matching: text, limit: limit, admits: admits.map { admits in { admits(order[$0]) } })
            .map { order[$0] }
    }

    func covers(_ wide: String, _ narrow: String) -> Bool { index.matcher.covers(wide, narrow) }
}

extension Catalog {
    package func searchedCells(at position: Int) -> SearchedCells {
        SearchedCells(
            name: names[position], reading: readings[position], others: searchedColumns.map { $0.cells[position] })
    }
}
