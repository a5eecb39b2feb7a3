/// The `ime-aware` policy: answer from what the backend has already said, and ask only when that is likely to pay.
///
/// Typing ふぞく, it lets ｆ and ふ pass, asks for ふｚ, gets every matching row, and narrows those rows itself
/// for the rest of the word. It sees only the field, the clock and the answers so far.
package struct IMEAwareSession: PolicySession {
    /// A text not worth a query of its own gets one once the typist has paused this long.
    static let defaultPause = 600.0
    /// One kana matches too many rows to give a complete answer, or to bring the wanted row into view.
    private static let shortestUsefulLength = 2
    /// How many recent answers and queries an edit is compared with. It bounds the work, however long the session.
    private static let memory = 8

    private let pause: Double
    private let isEager: Bool
    private let covers: ((Query, Query) -> Bool)?
    private var gate = AnswerGate()
    private var field = FieldReading.empty
    private var isFirstKey = false
    private var isAnswered = true
    private var screenHasRows = false
    private var inFlight: [Query] = []
    private var known: Set<Query> = [.empty]
    private var complete: [Query] = []
    package private(set) var deadline = Double.infinity

    /// `covers` says whether every row that matches the second query matches the first. Nil turns narrowing off.
    package init(_ rules: Policy.Rules, covers: ((Query, Query) -> Bool)?) {
        pause = rules.delay
        isEager = rules.isEager
        self.covers = rules.narrows ? covers : nil
    }

    package mutating func edited(_ new: FieldReading, at now: Double) -> Reaction {
        isFirstKey = field.text == .empty
        if new.text != field.text { isAnswered = false }
        field = new
        if let local = answerLocally() { return local }
        deadline = now + pause
        return askIfWorthwhile()
    }

    package mutating func timerFired(at now: Double) -> Reaction { ask() }

    package mutating func answered(_ ask: Ask, _ answer: AnswerKind) -> Reaction {
        inFlight.removeAll { $0 == ask.query }
        // Asking again at once would hammer a backend that is down. The timer or the next edit will.
        guard answer != .failed else { return .nothing }
        known.insert(ask.query)
        if answer == .complete { complete = complete.suffix(Self.memory - 1) + [ask.query] }
        if let local = answerLocally() { return local }
        var reaction = gate.answered(ask, answer)
        if deadline < .infinity { reaction.ask = askIfWorthwhile().ask }
        return reaction
    }

    package mutating func screenChanged(hasRows: Bool) { screenHasRows = hasRows }

    private mutating func answerLocally() -> Reaction? {
        let query = field.text
        guard let source = known.contains(query) ? query : complete.last(where: { covers?($0, query) == true })
        else { return nil }
        deadline = .infinity
        defer { isAnswered = true }
        return isAnswered ? .nothing : gate.showAtOnce(query, from: source)
    }

    private mutating func askIfWorthwhile() -> Reaction {
        // An answer on its way may turn out complete, and make this query needless.
        if inFlight.contains(where: { covers?($0, field.text) == true }) { return .nothing }
        guard field.isComposing else { return ask() }
        // Candidates come and go. While the reading's rows are on screen, only the chosen one needs a query.
        if field.isConverted { return screenHasRows && covers != nil ? .nothing : ask() }
        if isEager && field.text.length == 1 && isFirstKey { return ask() }
        // A second pending letter, as in にｓｈ, tells little more than the first did.
        let pendingLetters = field.text.length - field.settled.length
        return field.text.length >= Self.shortestUsefulLength && pendingLetters <= 1 ? ask() : .nothing
    }

    private mutating func ask() -> Reaction {
        deadline = .infinity
        guard !inFlight.contains(field.text) else { return .nothing }
        inFlight = inFlight.suffix(Self.memory - 1) + [field.text]
        return gate.ask(field.text)
    }
}
