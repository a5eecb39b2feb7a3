/// Turns asks into queries, and decides which answers reach the screen.
struct AnswerGate {
    private let responses: TimerRules.Responses
    private var cache: RememberedAnswers?
    private var lastTicket = 0
    private(set) var shownTicket = 0

    init(responses: TimerRules.Responses = .newest, caches: Bool = false) {
        self.responses = responses
        cache = caches ? RememberedAnswers() : nil
    }

    func remembers(_ query: Query) -> Bool { cache?.contains(query) ?? false }

    mutating func ask(_ query: Query) -> Reaction {
        if query == .empty || remembers(query) { return showAtOnce(query, from: query) }
        lastTicket += 1
        return Reaction(send: Ask(ticket: lastTicket, query: query))
    }

    /// Counts as an ask that has been answered, so an older answer still on its way cannot replace it.
    mutating func showAtOnce(_ query: Query, from source: Query) -> Reaction {
        lastTicket += 1
        shownTicket = lastTicket
        return Reaction(show: (query, source))
    }

    mutating func answered(_ ask: Ask, _ answer: AnswerKind) -> Reaction {
        // A cancelled query is aborted, so its answer never reaches the cache either.
        guard case .rows = answer, !(responses == .cancel && ask.ticket < lastTicket) else { return .nothing }
        cache?.insert(ask.query)
        if responses == .newest && ask.ticket < shownTicket { return .nothing }
        shownTicket = ask.ticket
        return Reaction(show: (ask.query, ask.query))
    }
}
