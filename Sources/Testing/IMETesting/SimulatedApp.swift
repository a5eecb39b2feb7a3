import IMEPolicy

/// What the harness gives your model in place of the world: a backend, a clock and the text field.
public struct SimulatedApp: Sendable {
    /// The harness's backend, behind its latency. The empty text is no query, and gives no rows at once. Like a network
    /// call, it throws `CancellationError` when its task is cancelled.
    public let search: @Sendable (String) async throws -> [String]
    /// The clock to sleep on and to read. Under `.realTime` it follows the wall clock.
    public let clock: AppClock
    private let session: ModelSession

    @MainActor
    init(_ session: ModelSession) {
        self.session = session
        search = { try await session.search($0) }
        clock = AppClock(session: session, timeSource: session.timeSource)
    }

    /// The field as it stands now, for a model that reads it instead of being told.
    @MainActor public var field: FieldState { session.readField() }

    /// Runs a search on the model's own backend, and counts it as a query for `text`. It adds no latency.
    public func request<Row: Sendable>(
        _ text: String, name: @Sendable (Row) -> String, using search: @Sendable () async throws -> [Row]
    ) async throws -> [Row] {
        guard !text.isEmpty else { return try await search() }
        let number = try await session.beginRequest(text)
        do {
            let rows = try await search()
            await session.endRequest(number, .success(rows.map(name)))
            return rows
        } catch {
            await session.endRequest(number, .failure(error))
            throw error
        }
    }

    /// The same, for a backend whose rows are their names.
    public func request(_ text: String, using search: @Sendable () async throws -> [String]) async throws -> [String] {
        try await request(text, name: { $0 }, using: search)
    }

    /// Says that the rows now answer `text`. The harness infers that from answers and from changes to the rows, which
    /// is not exact for `response_ms` and `ends_stale` where the rows stay the same. Call it for every drawing, or none.
    @MainActor public func didShowRows(for text: String) { session.noteRows(answering: text) }

    /// Call this where the model would open a result or send the text, so that the audit can tell which key did it.
    @MainActor public func didSubmit() { session.noteSubmit() }
}
