// Types a corpus into a debounced view model in virtual time, and prints how many searches reached their target.
import IMETesting

actor Service {
    func relay(_ search: @Sendable () async throws -> [String]) async throws -> [String] { try await search() }
}

@MainActor final class SearchModel {
    var results: [String] = []
    private let service = Service()
    private let app: SimulatedApp
    private var task: Task<Void, any Error>?

    init(_ app: SimulatedApp) { self.app = app }

    func edited(_ text: String) {
        task?.cancel()
        task = Task { [app] in
            try await app.clock.sleep(for: .milliseconds(200))
            results = try await service.relay { try await app.search(text) }
        }
    }
}

let corpus = try Corpus(contentsOfFile: CommandLine.arguments[1])
// The backend is the user's code, so it is left out: it knows each target once its name has been typed.
let targets = Set(corpus.compactMap(\.target))
let harness = Harness(corpus: corpus) { text in targets.contains(text) ? [text] : [] }
let run = try await harness.run(in: .virtualTime) { app in
    let model = SearchModel(app)
    return SearchBox(edited: { model.edited($0.text) }, rows: { model.results })
}
print(run.summary.traceCount - run.summary[.target].missing)
