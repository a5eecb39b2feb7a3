import IMETesting

typealias Search = @Sendable (String) async throws -> [String]
typealias Maker = @MainActor (SimulatedApp) throws -> SearchBox

/// Waits, reads its query and searches. Answers are shown as they come, unless `dropsOvertaken`.
@MainActor final class SearchModel {
    var results: [String] = []
    var query = "" { didSet { queryChanged() } }
    var cancelsWait = true
    var dropsOvertaken = false

    private let search: Search
    private let wait: @Sendable () async throws -> Void
    private var waiting: Task<Void, any Error>?
    private var searching: Task<Void, any Error>?

    init(search: @escaping Search, wait: @escaping @Sendable () async throws -> Void = {}) {
        self.search = search
        self.wait = wait
    }

    var box: SearchBox { SearchBox(edited: { self.query = $0.text }, rows: { self.results }) }

    private func queryChanged() {
        if cancelsWait { waiting?.cancel() }
        waiting = Task {
            try await wait()
            if dropsOvertaken { searching?.cancel() }
            searching = Task { [query] in results = try await search(query) }
        }
    }
}

extension SimulatedApp {
    @MainActor func debounced(_ delay: Int, dropsOvertaken: Bool = false) -> SearchModel {
        let model = SearchModel(search: search) { try await clock.sleep(for: .milliseconds(delay)) }
        model.dropsOvertaken = dropsOvertaken
        return model
    }
}

actor Relay {
    func pass(_ work: @Sendable () async throws -> [String]) async throws -> [String] {
        await Task.yield()
        return try await work()
    }
}

@globalActor actor Elsewhere { static let shared = Elsewhere() }

/// The same search, by way of a detached task, actors, a task group and yields.
func roundabout(_ search: @escaping Search) -> Search {
    let relay = Relay()
    return { text in
        try await Task.detached(priority: .background) {
            let rows = try await relay.pass { try await Task { @Elsewhere in try await search(text) }.value }
            await withTaskGroup(of: Void.self) { group in
                for _ in 0..<3 { group.addTask { await MainActor.run {} } }
            }
            for _ in 0..<30 { await Task.yield() }
            return rows
        }.value
    }
}

extension Harness {
    /// One short trace, and little waiting on the wall clock.
    static var brief: Harness {
        var harness = Harness()
        harness.corpus = Corpus(traces: [Harness.sampleCorpus[0]])
        harness.quietPeriod = .milliseconds(500)
        return harness
    }
}
