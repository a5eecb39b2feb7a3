/// The searches under way that the screen is still waiting for, the most wanted last.
struct AwaitedSearches {
    private var asks: [Ask] = []

    var isEmpty: Bool { asks.isEmpty }

    mutating func add(_ ask: Ask) { asks.append(ask) }

    /// A typist who goes back to a text wants its search most again.
    mutating func prefer(_ query: Query) {
        asks = asks.filter { $0.query != query } + asks.filter { $0.query == query }
    }

    /// Every search but the most wanted has been overtaken, so only that one's failure is worth reporting.
    func isMostWanted(_ ask: Ask) -> Bool { asks.last?.ticket == ask.ticket }

    mutating func remove(ticket: Int) { asks.removeAll { $0.ticket == ticket } }

    /// Removes an ask, and those that it overtook.
    mutating func remove(through ask: Ask) {
        if let index = asks.firstIndex(where: { $0.ticket == ask.ticket }) { asks.removeFirst(index + 1) }
    }
}
