/// Runs a policy in an app. Tell it of every edit; it calls `search` when the policy asks and `show` with the rows.
@MainActor
public final class SearchDriver<Row: Sendable> {
    private let policy: Policy
    private let search: @MainActor (SearchRequest) async throws -> [Row]
    private let show: @MainActor (SearchRequest, [Row]) -> Void
    private let fail: @MainActor (SearchRequest, any Error) -> Void
    private let loading: @MainActor (Bool) -> Void
    private let emptyRows: @MainActor () -> [Row]
    private let now: () -> Double
    private let sleep: @Sendable (_ deadline: Double) async throws -> Void

    private var session: (any PolicySession)?
    private let host: DriverHost<Row>
    private var field = FieldReading.empty
    private var answers: [Query: [Row]] = [:]
    private var searches: [Int: (query: Query, task: Task<Void, Never>)] = [:]
    private var awaited = AwaitedSearches()
    private var isLoading = false
    /// Whether the screen may hold rows that the session knows nothing of, and has done nothing to replace.
    private var isStale = false
    private var timer: (deadline: Double, task: Task<Void, Never>)?

    /// - Parameters:
    ///   - policy: When to ask.
    ///   - clock: What the policy's timer runs on.
    ///   - narrowing: Picks and orders the rows of each answer, so `search` may return a keyed page as it came.
    ///   - search: For `ime-aware` and `ime-live`, it must return every match when there are fewer than the policy's
    ///     page (100 rows).
    ///   - show: Draws the rows that answer a request.
    ///   - fail: A search threw, and the rows stay as they were. It is not called for one that was overtaken.
    ///   - loading: Called with true once the screen is waiting for a search, and with false once it no longer is.
    ///   - emptyRows: What to show for the empty field, such as recent searches.
    public init<AnyClock: Clock<Duration>>(
        policy: Policy, clock: AnyClock = ContinuousClock(), narrowing: Narrowing<Row>? = nil,
        search: @escaping @MainActor (SearchRequest) async throws -> [Row],
        show: @escaping @MainActor (SearchRequest, [Row]) -> Void,
        fail: @escaping @MainActor (SearchRequest, any Error) -> Void = { _, _ in },
        loading: @escaping @MainActor (Bool) -> Void = { _ in },
        emptyRows: @escaping @MainActor () -> [Row] = { [] }
    ) {
        self.policy = policy
        host = DriverHost(narrowing: narrowing)
        self.search = search
        self.show = show
        self.fail = fail
        self.loading = loading
        self.emptyRows = emptyRows
        let start = clock.now
        now = { start.duration(to: clock.now).inMilliseconds }
        sleep = { try await clock.sleep(until: start.advanced(by: .milliseconds($0)), tolerance: .zero) }
    }

    deinit {
        timer?.task.cancel()
        for search in searches.values { search.task.cancel() }
    }

    /// Call this after every change to the text, the marked text, the tokens or the scope.
    public func edited(_ field: FieldState, tokens: [SearchToken] = [], scope: SearchToken? = nil) {
        edited(host.read(field, tokens: tokens, scope: scope))
    }

    /// Forgets all answers, and searches for the field's text again. For the empty field it shows `emptyRows`.
    /// Call it when the search box appears or the data behind it changes.
    public func refresh() {
        let reading = field
        reset()
        isStale = reading.text != .empty
        if isStale { edited(reading) } else { show(SearchRequest(text: ""), emptyRows()) }
        reportLoading()
    }

    /// Stops the timer and every search under way, and forgets the field and all answers.
    /// Call it when the search box closes.
    public func cancel() {
        reset()
        reportLoading()
    }

    package func edited(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?, reachesShouldChange: Bool) {
        var reading = host.read(field, tokens: tokens, scope: scope)
        reading.reachesShouldChange = reachesShouldChange
        edited(reading)
    }

    /// Returns once no timer runs and no search is under way.
    package func settle() async {
        while let task = timer?.task ?? searches.values.first?.task { await task.value }
    }

    /// How many requests and answers it holds.
    package var memory: (requests: Int, answers: Int) { (host.count, answers.count) }

    private func reset() {
        cancelSearches { _ in true }
        timer?.task.cancel()
        timer = nil
        session = nil
        field = .empty
        answers = [:]
        isStale = false
    }

    private func edited(_ reading: FieldReading) {
        guard reading.isEdit(after: field) else { return }
        let texts = [field, reading].flatMap { [$0.text, $0.committed, $0.settled] }
        host.forgetOldRequests(but: texts + answers.keys + searches.values.map(\.query))
        field = reading
        awaited.prefer(reading.text)
        if session == nil { session = policy.plan.makeSession(for: host) }
        react(session?.edited(reading, at: now()))
    }

    /// `answered` is the ask whose answer the session has just been given, if that is the event.
    private func react(_ reaction: Reaction?, answered: Ask? = nil) {
        guard var reaction else { return }
        // A new session takes the screen to be empty, so it may come to rest without clearing it.
        let isAtRest = reaction.isNothing && session?.deadline == nil && !field.isComposing
        if isStale && isAtRest { reaction.show = (.empty, .empty) }
        if !reaction.isNothing { isStale = false }
        let found = reaction.show.map { rows(for: $0.query, from: $0.source) } ?? []
        answers = answers.filter { session?.remembers($0.key) == true }
        stopAwaiting(showing: reaction.show?.query, answered: answered)
        let cancelsAll = policy.plan.cancelsOvertaken && !reaction.isNothing
        cancelSearches { cancelsAll || session?.hasGivenUp(ticket: $0) == true }
        if let ask = reaction.send { start(ask) }
        updateTimer()
        // The app's callbacks come last, because it may edit the field or cancel from inside them.
        if let shown = reaction.show?.query {
            session?.screenChanged(hasRows: !found.isEmpty)
            show(host.request(for: shown), shown == .empty ? emptyRows() : found)
        }
        reportLoading()
    }

    /// An answer to an earlier text leaves the screen waiting for the later ones. Any other rows end all the waiting.
    private func stopAwaiting(showing shown: Query?, answered: Ask?) {
        if let shown {
            if let answered, shown != field.text {
                awaited.remove(through: answered)
            } else {
                awaited = AwaitedSearches()
            }
        }
        if let answered { awaited.remove(ticket: answered.ticket) }
    }

    private func rows(for query: Query, from source: Query) -> [Row] {
        guard let page = answers[source] else { return [] }
        return host.narrowing?.narrow(page, host.request(for: query)) ?? page
    }

    private func start(_ ask: Ask) {
        let task = Task { [weak self, search, request = host.request(for: ask.query)] in
            let result: Result<[Row], any Error>
            do { result = .success(try await search(request)) } catch { result = .failure(error) }
            if !Task.isCancelled { self?.finish(ask, request, result) }
        }
        searches[ask.ticket] = (ask.query, task)
        awaited.add(ask)
    }

    private func finish(_ ask: Ask, _ request: SearchRequest, _ result: Result<[Row], any Error>) {
        searches[ask.ticket] = nil
        switch result {
        case .success(let rows):
            answers[ask.query] = rows
            let areAll = policy.plan.page.map { rows.count < $0 } ?? false
            let answer = AnswerKind.rows(count: Int32(clamping: rows.count), areAll: areAll)
            react(session?.answered(ask, answer, at: now()), answered: ask)
        case .failure(let error):
            let matters = awaited.isMostWanted(ask)
            if matters { awaited.remove(through: ask) }
            react(session?.answered(ask, .failed, at: now()), answered: ask)
            if matters { fail(request, error) }
        }
    }

    private func cancelSearches(where isUnwanted: (_ ticket: Int) -> Bool) {
        for ticket in searches.keys where isUnwanted(ticket) {
            searches.removeValue(forKey: ticket)?.task.cancel()
            awaited.remove(ticket: ticket)
        }
    }

    private func reportLoading() {
        let isWaiting = !awaited.isEmpty
        guard isWaiting != isLoading else { return }
        isLoading = isWaiting
        loading(isLoading)
    }

    private func updateTimer() {
        let deadline = session?.deadline
        guard deadline != timer?.deadline else { return }
        timer?.task.cancel()
        timer = nil
        guard let deadline else { return }
        let task = Task { [weak self, sleep] in
            guard (try? await sleep(deadline)) != nil, !Task.isCancelled, let self else { return }
            timer = nil
            react(session?.timerFired(at: max(now(), deadline)))
        }
        timer = (deadline, task)
    }
}
