import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy

/// Replays a corpus under policies in virtual time. The same inputs always give the same results.
public struct Simulation: Sendable {
    /// Nil means as measured for an outside service, and otherwise 80 ms.
    public var latency: Latency?
    /// How many rows fit on the screen.
    public var visibleRows = 10
    /// Seeds a varying latency.
    public var seed: UInt64 = 1
    /// How long a typist who watches takes to notice the target.
    public var attention = Attention()
    /// How the field offers and makes tokens.
    public var fieldBehaviour = SearchField.Behaviour()
    /// Whether runs keep each trace's queries, screens and timeline. Nil keeps them up to 20,000 traces × runs.
    public var keepsHistories: Bool?

    package let corpus: Corpus
    package internal(set) var backends: [any Backend]
    package var typing: TypingSettings
    /// For an answer that comes with no latency of its own, unless `latency` is set.
    var unmeasuredLatency = Latency.standard
    package var latencyTable: [ExactText: Double] = [:]

    package init(corpus: Corpus, backends: [any Backend], typing: TypingSettings) {
        self.corpus = corpus
        self.backends = backends
        self.typing = typing
    }

    /// Searches a catalog, which also supplies the candidates when a trace converts.
    public init(corpus: Corpus, catalog: Catalog, matcher: Matcher = .ime) {
        self.init(corpus: corpus, backends: [SearchIndex(catalog, matcher: matcher)], typing: TypingSettings())
        typing.convert(using: [catalog])
    }

    /// Searches with your own code, which returns the rows' names in order and is called once for each distinct
    /// request. Traces of keys that convert to kanji need a `catalog` for their candidates.
    public init(corpus: Corpus, catalog: Catalog? = nil, search: @escaping @Sendable (SearchRequest) throws -> [String])
    {
        self.init(corpus: corpus, backends: [ClosureBackend(search: search)], typing: TypingSettings())
        typing.convert(using: catalog.map { [$0] } ?? [])
    }

    /// One run for each policy, the built-in ones first.
    public func run(_ policies: [Policy] = [], custom: [any CustomPolicy] = []) throws -> [Run] {
        let experiment = try Experiment(self, policies: policies + custom.map(Policy.init(custom:)))
        return try experiment.run(experiment.trials, keeping: detail(for: experiment))
    }

    package func detail(for experiment: Experiment) -> Run.Detail {
        keepsHistories ?? (corpus.count * experiment.trials.count <= 20_000) ? .playback : .metrics
    }

    package func makePlayer() -> TracePlayer { TracePlayer(settings: typing, behaviour: fieldBehaviour) }
}
