/// Runs a policy in an app. Tell it of every edit; it calls `search` when the policy asks and `show` with the rows.
@MainActor
public final class SearchDriver<Row: Sendable> {
    private let policy: Policy
    private let search: @MainActor (SearchRequest) async throws -> [Row]
    private let show: @MainActor (SearchRequest, [Row]) -> Void
    private let fail: @MainActor (SearchRequest, any Error) -> Void
    private let now: () -> Double
    private let sleep: @Sendable (_ deadline: Double) async throws -> Void

    private var session: (any PolicySession)?
    private let host: DriverHost<Row>
    private var field = FieldReading.empty
    private var answers: [Query: [Row]] = [:]
    private var searches: [Int: Task<Void, Never>] = [:]
    private var timer: (deadline: Double, task: Task<Void, Never>)?

    /// For `ime-aware`, `search` must return every match when there are fewer than the policy's page (100 rows).
    public init<AnyClock: Clock<Duration>>(
        policy: Policy, clock: AnyClock = ContinuousClock(), narrowing: Narrowing<Row>? = nil,
        search: @escaping @MainActor (SearchRequest) async throws -> [Row],
        show: @escaping @MainActor (SearchRequest, [Row]) -> Void,
        fail: @escaping @MainActor (SearchRequest, any Error) -> Void = { _, _ in }
    ) {
        self.policy = policy
        host = DriverHost(narrowing: narrowing)
        self.search = search
        self.show = show
        self.fail = fail
        let start = clock.now
        now = { start.duration(to: clock.now).inMilliseconds }
        sleep = { try await clock.sleep(until: start.advanced(by: .milliseconds($0)), tolerance: .zero) }
    }

    deinit {
        timer?.task.cancel()
        for search in searches.values { search.cancel() }
    }

    /// Call this after every change to the text, the marked text, the tokens or the scope.
    public func edited(_ field: FieldState, tokens: [SearchToken] = [], scope: SearchToken? = nil) {
        edited(host.queries.read(field, tokens: tokens, scope: scope))
    }

    /// Stops the timer and every search under way, and forgets the field and all answers.
    /// Call it when the search box closes or the data behind it changes.
    public func cancel() {
        cancelSearches()
        timer?.task.cancel()
        timer = nil
        session = nil
        host.queries = QueryTable()
        field = .empty
        answers = [:]
    }

    package func edited(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?, reachesShouldChange: Bool) {
        var reading = host.queries.read(field, tokens: tokens, scope: scope)
        reading.reachesShouldChange = reachesShouldChange
        edited(reading)
    }

    /// Returns once no timer runs and no search is under way.
    package func settle() async {
        while let task = timer?.task ?? searches.values.first { await task.value }
    }

    private func edited(_ reading: FieldReading) {
        guard reading.isEdit(after: field) else { return }
        field = reading
        if session == nil { session = policy.plan.makeSession(for: host) }
        react(session?.edited(reading, at: now()))
    }

    private func react(_ reaction: Reaction?) {
        guard let reaction else { return }
        let screen = reaction.show.map { (request: host.queries[$0.query], rows: rows(for: $0.query, from: $0.source)) }
        if policy.plan.cancelsOvertaken, reaction.show != nil || reaction.send != nil { cancelSearches() }
        for ticket in searches.keys where session?.hasGivenUp(ticket: ticket) == true {
            searches.removeValue(forKey: ticket)?.cancel()
        }
        if let ask = reaction.send { start(ask) }
        updateTimer()
        // Last, because the app may edit the field or cancel from inside `show`.
        if let screen {
            session?.screenChanged(hasRows: !screen.rows.isEmpty)
            show(screen.request, screen.rows)
        }
    }

    private func rows(for query: Query, from source: Query) -> [Row] {
        let rows = (policy.plan.keepsAnswers ? answers[source] : answers.removeValue(forKey: source)) ?? []
        guard source != query, let narrowing = host.narrowing else { return rows }
        return narrowing.narrow(rows, host.queries[query])
    }

    private func start(_ ask: Ask) {
        searches[ask.ticket] = Task { [weak self, search, request = host.queries[ask.query]] in
            let result: Result<[Row], any Error>
            do { result = .success(try await search(request)) } catch { result = .failure(error) }
            if !Task.isCancelled { self?.finish(ask, request, result) }
        }
    }

    private func finish(_ ask: Ask, _ request: SearchRequest, _ result: Result<[Row], any Error>) {
        searches[ask.ticket] = nil
        switch result {
        case .success(let rows):
            answers[ask.query] = rows
            let areAll = policy.plan.page.map { rows.count < $0 } ?? false
            react(session?.answered(ask, .rows(count: Int32(clamping: rows.count), areAll: areAll), at: now()))
        case .failure(let error):
            react(session?.answered(ask, .failed, at: now()))
            fail(request, error)
        }
    }

    private func cancelSearches() {
        for search in searches.values { search.cancel() }
        searches = [:]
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

private final class DriverHost<Row>: PolicyHost {
    let narrowing: Narrowing<Row>?
    var queries = QueryTable()

    init(narrowing: Narrowing<Row>?) { self.narrowing = narrowing }

    var canNarrow: Bool { narrowing != nil }

    func covers(_ wide: Query, _ narrow: Query) -> Bool { narrowing?.covers(queries[wide], queries[narrow]) ?? false }
    func request(for query: Query) -> SearchRequest { queries[query] }
    func query(for request: SearchRequest) -> Query { queries.query(for: request) }
}
