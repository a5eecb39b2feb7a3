import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation

extension Simulation {
    /// Searches with your own async code, one distinct request at a time. Its running time is not the latency.
    /// Await `bench` or `sweep` for the results, since `run` cannot wait for it.
    @_disfavoredOverload
    public init(
        corpus: Corpus, catalog: Catalog? = nil, search: @escaping @Sendable (SearchRequest) async throws -> [String]
    ) {
        self.init(corpus: corpus, backends: [AsyncBackend(search: search)], typing: TypingSettings(catalog: catalog))
    }
}

private struct AsyncBackend: Backend {
    let name = "custom"
    let index: SearchIndex? = nil
    let search: @Sendable (SearchRequest) async throws -> [String]

    func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        guard let thread = ReplayThread.current else {
            throw InputError("run cannot wait for an async search; use try await simulation.bench(policies).runs")
        }
        return try requests.map { request in
            let names = try thread.wait { try await search(request) }
            return Answer(names: names.prefix(named).map(\.nfc), count: names.count)
        }
    }
}
