/// Turns asks into queries, and decides which answers reach the screen.
package struct AnswerGate {
    private let responses: Policy.Responses
    private var cache: Set<Query>?
    private var lastTicket = 0
    private var shownTicket = 0

    package init(responses: Policy.Responses = .newest, caches: Bool = false) {
        self.responses = responses
        cache = caches ? [] : nil
    }

    @inline(__always)
    package mutating func ask(_ query: Query) -> Reaction {
        if query == .empty || cache?.contains(query) == true { return showAtOnce(query, from: query) }
        lastTicket += 1
        return Reaction(ask: Ask(ticket: lastTicket, query: query))
    }

    /// Counts as an ask that has been answered, so an older answer still on its way cannot replace it.
    mutating func showAtOnce(_ query: Query, from source: Query) -> Reaction {
        lastTicket += 1
        shownTicket = lastTicket
        return .showing(query, from: source)
    }

    @inline(__always)
    package mutating func answered(_ ask: Ask, _ answer: AnswerKind) -> Reaction {
        guard answer != .failed else { return .nothing }
        cache?.insert(ask.query)
        switch responses {
        case .newest where ask.ticket < shownTicket, .cancel where ask.ticket < lastTicket:
            return .nothing
        default:
            shownTicket = ask.ticket
            return .showing(ask.query)
        }
    }
}
