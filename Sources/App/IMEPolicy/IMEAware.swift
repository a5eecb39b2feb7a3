/// The `ime-aware` policy: answer from what the backend has already said, and ask only when that is likely to pay.
///
/// Typing ふぞく, it lets ｆ and ふ pass, asks for ふｚ, gets every matching row, and narrows those rows itself
/// for the rest of the word. It sees only the field, the clock and the answers so far.
///
/// `ime-live` lets no key pass for being short. It asks whenever `live` would and no answer can serve, so it keeps
/// `live`'s time where a single key brings the row into view.
package struct IMEAware: NamedPlan {
    package static let names = ["ime-aware", "ime-live"]
    package static let optionNames = ["eager", "page", "narrow", "abort"]
    package static let usage = "ime-aware or ime-live, with page=N, abort, narrow=false or, for ime-aware, eager"

    /// A text not worth a query of its own gets one once the typist has paused this long.
    package var pause = 600.0
    package var page: Int? = 100
    package var narrows = true
    /// The first key is worth a query, as it is where it matches less than a page of rows.
    package var isEager = false
    /// Gives up a query once the answer to a later text is shown. Otherwise its answer is kept, to narrow from.
    package var abortsOvertaken: Bool
    /// Every key is worth a query.
    package let isLive: Bool

    package init(_ specification: Specification) throws(InputError) {
        isLive = specification.head.name == "ime-live"
        abortsOvertaken = isLive
        if specification.head.value != nil { pause = try specification.head.milliseconds(like: "ime-aware:600") }
        for option in specification.options {
            switch option.name {
            case "eager" where isLive: throw option.doesNotApply(to: "ime-live", onlyTo: ["ime-aware"])
            case "eager": isEager = try option.isOn()
            case "abort": abortsOvertaken = try option.isOn()
            case "narrow": narrows = try option.isOn()
            case "page": page = try option.count(within: 1...10_000, like: "page=100")
            default: throw Self.refusal(of: option, in: specification.head.name)
            }
        }
    }

    package func makeSession(for host: any PolicyHost) -> IMEAwareSession {
        IMEAwareSession(self, narrowingBy: narrows && host.canNarrow ? host : nil)
    }
}

package struct IMEAwareSession: PolicySession {
    /// One kana matches too many rows to give a complete answer, or to bring the wanted row into view.
    private static let shortestUsefulLength = 2
    /// How many recent answers and queries an edit is compared with. It bounds the work, however long the session.
    private static let memory = 8

    /// The waits before the field's text is asked for again after a failure. Asking at once would hammer a backend
    /// that is down.
    private static let retryWaits = [500.0, 1000, 2000]

    private let plan: IMEAware
    /// It says which texts cover which, and is nil if the session may not narrow.
    private unowned let narrowingHost: (any PolicyHost)?
    private var gate = AnswerGate()
    private var field = FieldReading.empty
    private var isFirstKey = false
    private var isAnswered = true
    private var screenHasRows = false
    private var inFlight: [Ask] = []
    private var known = RememberedAnswers()
    private var complete: [Query] = []
    private var retries = 0
    package private(set) var deadline: Double?

    fileprivate init(_ plan: IMEAware, narrowingBy host: (any PolicyHost)?) {
        self.plan = plan
        narrowingHost = host
    }

    package mutating func edited(_ new: FieldReading, at now: Double) -> Reaction {
        isFirstKey = field.text == .empty
        if new.text != field.text {
            isAnswered = false
            retries = 0
        }
        field = new
        if let local = answerLocally() { return local }
        deadline = now + plan.pause
        return askIfWorthwhile()
    }

    package mutating func timerFired(at now: Double) -> Reaction { ask() }

    package mutating func answered(_ ask: Ask, _ answer: AnswerKind, at now: Double) -> Reaction {
        guard !hasGivenUp(ticket: ask.ticket) else { return .nothing }
        inFlight.removeAll { $0.query == ask.query }
        guard case .rows(_, let areAll) = answer else {
            let isNeeded = ask.query == field.text && !isAnswered && deadline == nil
            if isNeeded && retries < Self.retryWaits.count {
                deadline = now + Self.retryWaits[retries]
                retries += 1
            }
            return .nothing
        }
        if let forgotten = known.insert(ask.query) { complete.removeAll { $0 == forgotten } }
        if areAll { complete = complete.suffix(Self.memory - 1) + [ask.query] }
        if let local = answerLocally() { return local }
        let ownAsk = inFlight.first { $0.query == field.text && !hasGivenUp(ticket: $0.ticket) }
        var reaction = gate.answered(ask, answer)
        if deadline != nil {
            reaction.send = askIfWorthwhile().send
        } else if let ownAsk, hasGivenUp(ticket: ownAsk.ticket) {
            // After a Backspace the field's own ask may be the older one, which this answer has just overtaken.
            reaction.send = self.ask().send
        }
        return reaction
    }

    package mutating func screenChanged(hasRows: Bool) { screenHasRows = hasRows }

    package func hasGivenUp(ticket: Int) -> Bool { plan.abortsOvertaken && ticket < gate.shownTicket }

    package func remembers(_ query: Query) -> Bool { known.contains(query) }

    private func coversField(_ wide: Query) -> Bool { narrowingHost?.covers(wide, field.text) == true }

    private mutating func answerLocally() -> Reaction? {
        let query = field.text
        let isKnown = query == .empty || known.contains(query)
        guard let source = isKnown ? query : complete.last(where: { coversField($0) }) else { return nil }
        deadline = nil
        defer { isAnswered = true }
        return isAnswered ? .nothing : gate.showAtOnce(query, from: source)
    }

    private mutating func askIfWorthwhile() -> Reaction {
        // An answer on its way may turn out complete, and make this query needless.
        if inFlight.contains(where: { !hasGivenUp(ticket: $0.ticket) && coversField($0.query) }) { return .nothing }
        guard field.isComposing else { return ask() }
        // Candidates come and go. While the reading's rows are on screen, only the chosen one needs a query.
        if field.isConverted { return screenHasRows && narrowingHost != nil ? .nothing : ask() }
        if plan.isLive { return ask() }
        if plan.isEager && field.text.length == 1 && isFirstKey { return ask() }
        // A second pending letter, as in にｓｈ, tells little more than the first did.
        let pendingLetters = field.text.length - field.settled.length
        return field.text.length >= Self.shortestUsefulLength && pendingLetters <= 1 ? ask() : .nothing
    }

    private mutating func ask() -> Reaction {
        deadline = nil
        if plan.abortsOvertaken { inFlight = inFlight.filter { !hasGivenUp(ticket: $0.ticket) } }
        guard !inFlight.contains(where: { $0.query == field.text }) else { return .nothing }
        let reaction = gate.ask(field.text)
        if let ask = reaction.send { inFlight = inFlight.suffix(Self.memory - 1) + [ask] }
        return reaction
    }
}
