import IMEMatching
import IMEMeasurement
import IMEPolicy

extension Harness {
    /// How `app.search` picks rows from a list.
    #if hasAttribute(nonexhaustive)
        @nonexhaustive
    #endif
    public enum Matching: String, Sendable {
        /// The text could be on its way to the name or the reading. The best rows come first.
        case ime
        /// The name contains the text, as in most searches today. Rows keep their order.
        case contains
    }

    /// Needs no file: the sample corpus, over the sample rows.
    public init(matching: Matching = .ime) {
        self.init(corpus: Self.sampleCorpus, rows: Self.sampleRows, matching: matching)
    }

    /// `app.search` looks through these rows.
    public init(corpus: Corpus, rows: [(name: String, reading: String)], matching: Matching = .ime) {
        let search: @Sendable (String) -> [String]
        switch matching {
        case .ime:
            let index = IMEIndex(rows, name: { $0.name }, reading: { $0.reading })
            search = { index.search($0).map(\.name) }
        case .contains:
            let names = rows.map(\.name.nfc)
            search = { text in names.filter { $0.utf8.firstRange(of: text.utf8) != nil } }
        }
        self.init(corpus: corpus, backend: .immediate(search), name: matching.rawValue)
    }

    /// `app.search` calls `search`, once for each distinct text, for the names of the rows in order.
    public init(corpus: Corpus = Harness.sampleCorpus, search: @escaping @Sendable (String) throws -> [String]) {
        self.init(corpus: corpus, backend: .immediate(search))
    }

    /// The same with an async backend, which may use the wall clock and the network even under `.virtualTime`.
    @_disfavoredOverload
    public init(corpus: Corpus = Harness.sampleCorpus, search: @escaping @Sendable (String) async throws -> [String]) {
        self.init(corpus: corpus, backend: .awaited(search))
    }

    /// For a model with a backend of its own. Wrap its searches in `app.request` to have them counted.
    public init(corpus: Corpus) { self.init(corpus: corpus, backend: .absent, name: "own") }

    /// Reads the corpus from a file of JSON Lines. `app.search` calls `search`, once for each distinct text.
    public init(corpusFile path: String, search: @escaping @Sendable (String) throws -> [String]) throws {
        self.init(corpus: try Corpus(contentsOfFile: path), backend: .immediate(search))
    }

    /// The same with an async backend.
    @_disfavoredOverload
    public init(corpusFile path: String, search: @escaping @Sendable (String) async throws -> [String]) throws {
        self.init(corpus: try Corpus(contentsOfFile: path), backend: .awaited(search))
    }

    /// Reads the corpus from a file, for a model with a backend of its own.
    public init(corpusFile path: String) throws { self.init(corpus: try Corpus(contentsOfFile: path)) }
}
