import IMEMatching

/// The `ime` matchers over a catalog. Within a tier, heavier rows come first, then rows whose reading is no guess, and
/// then catalog order. Rows that match only by a less likely guess follow all the others.
struct RankedMatcher: TextMatching {
    private struct Ranking {
        let index: MatchIndex
        /// Each rank's position in the catalog.
        let order: [Int]

        init(_ order: [Int], matcher: IMEMatcher, cells: @Sendable (Int) -> SearchedCells) {
            self.order = order
            index = MatchIndex(count: order.count, matcher: matcher) { cells(order[$0]) }
        }

        func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
            index.ranks(matching: text, limit: limit, admits: admits.map { admits in { admits(order[$0]) } })
                .map { order[$0] }
        }
    }

    private let likeliest: Ranking
    private let otherGuesses: Ranking?

    init(_ catalog: Catalog, matcher: IMEMatcher) {
        var order = Array(0..<catalog.count)
        if !catalog.guesses.isEmpty {
            order = order.filter { catalog.guesses[$0] == nil } + order.filter { catalog.guesses[$0] != nil }
        }
        if let weights = catalog.weights { order.sort { weights[$0] > weights[$1] } }
        likeliest = Ranking(order, matcher: matcher) { catalog.likeliestCells(at: $0) }
        let doubtful = catalog.guesses.isEmpty ? [] : order.filter { catalog.guesses[$0, default: []].count > 1 }
        otherGuesses = doubtful.isEmpty ? nil : Ranking(doubtful, matcher: matcher) { catalog.searchedCells(at: $0) }
    }

    func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        let found = likeliest.positions(matching: text, limit: limit, admits: admits)
        guard let otherGuesses, found.count < limit else { return found }
        let taken = Set(found)
        return found
            + otherGuesses.positions(matching: text, limit: limit - found.count) {
                !taken.contains($0) && admits?($0) ?? true
            }
    }

    func covers(_ wide: String, _ narrow: String) -> Bool { likeliest.index.matcher.covers(wide, narrow) }
}

extension Catalog {
    /// With every guess at the reading.
    package func searchedCells(at position: Int, _ adjust: (String) -> String = { $0 }) -> SearchedCells {
        SearchedCells(
            name: adjust(names[position]), reading: adjust(everyReading(at: position)),
            others: searchedColumns.map { adjust($0.cells[position]) })
    }

    fileprivate func likeliestCells(at position: Int) -> SearchedCells {
        SearchedCells(
            name: names[position], reading: readings[position], others: searchedColumns.map { $0.cells[position] })
    }
}
