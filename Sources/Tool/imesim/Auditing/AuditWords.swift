import IMEAudit
import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// What the audit types, and what it knows of the page's rows.
struct AuditWords: Sendable {
    let corpus: Corpus?
    /// The Japanese searches to type. Other input languages have only their built-in ones.
    let typing: [[Moment]]
    let sweepCommand: String
    private let catalog: Catalog?
    private let settings: TypingSettings

    private static let mostTraces = 200
    private static let sharedWithSweep = OptionGroup.catalog.options + [.auditCorpus, .auditLatency]

    /// The same for any two command lines that give the same words.
    static func key(for arguments: Arguments) -> String {
        arguments.words(for: sharedWithSweep + [.queryLog, .queryColumn, .countColumn, .seed]).joined(separator: " ")
    }

    init(_ arguments: Arguments) throws {
        if arguments.has(.auditCorpus) && arguments.has(.queryLog) {
            throw InputError("choose one of --corpus and --queries")
        }
        // The built-in catalog is not the page's, and serves only to convert.
        let rows = try arguments.catalog()
        catalog = arguments.has(.catalog) ? rows : nil
        let queries = try arguments.queryLog()
        settings = try arguments.typingSettings(converting: (queries.map { [$0] } ?? []) + [rows])
        let traces: [Trace]? =
            if let path = arguments[.auditCorpus] {
                try Corpus(contentsOfFile: path).traces
            } else if let source = catalog ?? queries {
                try Synthesizer(settings: settings).reportingTraces(
                    for: Synthesizer.intents(in: source, queries: queries), count: Self.mostTraces,
                    seed: arguments.seed())
            } else {
                nil
            }
        corpus = traces.map { Corpus(traces: Array($0.prefix(Self.mostTraces))) }
        typing = try corpus?.traces.map(TracePlayer(settings: settings).moments) ?? InputLanguage.japanese.builtInTyping
        sweepCommand = (["imesim", "sweep"] + arguments.words(for: Self.sharedWithSweep)).joined(separator: " ")
    }

    var targets: [String] { corpus?.traces.compactMap(\.target) ?? [] }

    /// Nil without a catalog, or if no search with a target was typed into the page.
    func gains(after diagnosis: Diagnosis, latency: Double) throws -> ProjectedGains? {
        guard let catalog, let corpus, diagnosis.searches.contains(where: { corpus[$0.trace].target != nil }) else {
            return nil
        }
        return try ProjectedGains(
            searches: diagnosis.searches, fitted: diagnosis.behavesLike, corpus: corpus, catalog: catalog,
            typing: settings, latency: latency, alternatives: Command.advisedPolicies.map(Policy.init))
    }
}
