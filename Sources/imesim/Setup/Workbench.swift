import IMEComposition
import IMECore
import IMECorpus
import IMEFiles
import IMEMeasurement
import IMEPolicy
import IMESearch
import IMESimulation
import IMEStorage
import IMETrace
import IMEUnicode

extension Option {
    static let corpus = Option(
        "corpus", .inputFile, "Traces to replay; repeats (default: built in, or synthesised from --catalog)")
    static let policy = Option(
        "policy", .choice("POLICY", Policy.names),
        Policy.families.map { $0.usage }.joined(separator: "; ")
            + ". Options follow commas, and a number may be FROM..TO/STEP; repeats")
    static let matcher = Option(
        "matcher", .choice("NAME", Matcher.names), "ime (default), ime-toggle, contains, prefix, caseless or kana")
    static let latency = Option(
        "latency", .text("MS"), "80 (default) or median=80,p95=300; add per-row=0.2 to charge for each row fetched")
    static let latencyTable = Option(
        "latency-table", .inputFile, "Latencies of particular texts: a text, a tab and ms on each line")
    static let visible = Option("visible", .text("N"), "Rows that fit on the screen (default 10)")
    static let notice = Option(
        "notice", .text("MS"), "How long a typist who watches takes to notice the row (default 300, an assumption)")
    static let noticePerRow = Option(
        "notice-per-row", .text("MS"), "And how long for each row above it (default 50, an assumption)")
    static let retype = Option(
        "retype", .none, "Type recorded traces' keys afresh, so that the typing options apply to them")
}

extension OptionGroup {
    static let replay = OptionGroup(
        "Replay",
        [.corpus, .policy, .matcher, .latency, .latencyTable, .visible, .notice, .noticePerRow, .seed, .retype])
    /// What bench, sweep and check share.
    static let inputs: [OptionGroup] = [.replay, .catalog, .typing, .tokens, .backend]
}

/// Everything that bench, sweep and check load before they replay.
struct Workbench {
    let experiment: Experiment
    /// Sentences on where the traces and rows came from.
    private(set) var sources: [String] = []
    private let outside: OutsideBackend?
    private var page: PageBench?

    private static let synthesisedTraces = 200

    /// The defaults apply where the command line names no policy or matcher. `traceID` keeps that trace alone.
    init(_ arguments: Arguments, defaultPolicies: [String], defaultMatchers: [Matcher], traceID: String? = nil) throws {
        let policies = try (arguments.has(.policy) ? arguments.all(.policy) : defaultPolicies).flatMap(Policy.expanding)
        let matchers =
            arguments.has(.matcher)
            ? try arguments.all(.matcher).map { try Matcher.named($0, kind: "matcher") } : defaultMatchers
        let (latency, visible) = (
            try arguments[.latency].map(Latency.init), try arguments.integer(.visible, in: 1...1000)
        )
        let pageSettings = try arguments.benchedPage()
        let outside = try arguments.outsideBackend()
        self.outside = outside
        if outside != nil && arguments.has(.matcher) {
            Terminal.warn("--matcher is not used, since rows come from the backend")
        }

        let catalog = try arguments.catalog()
        let typing = try arguments.typingSettings(converting: [catalog])
        var (corpus, corpusName) = try Self.corpus(arguments, catalog: catalog, typing: typing)
        let wholeCorpus = corpus
        if let traceID { corpus.traces = [try corpus.trace(withID: traceID.nfc)] }
        if outside == nil && !policies.isEmpty { Self.warnOfWhatIsMissing(from: catalog, for: corpus) }
        let backends: [any Backend] =
            outside.map { [$0] }
            ?? matchers.map {
                SearchIndex(catalog, matcher: $0, requiresAllTags: arguments.has(.allTags), table: typing.table)
            }

        var simulation = Simulation(corpus: corpus, backends: backends, typing: typing)
        (simulation.latency, simulation.seed) = (latency, try arguments.seed())
        simulation.visibleRows = visible ?? simulation.visibleRows
        simulation.latencyTable = try arguments[.latencyTable].map { try Latency.table(in: TextFile(path: $0)) } ?? [:]
        simulation.attention.notice = try arguments.milliseconds(.notice) ?? simulation.attention.notice
        simulation.attention.perRow = try arguments.milliseconds(.noticePerRow) ?? simulation.attention.perRow
        simulation.fieldBehaviour = try arguments.fieldBehaviour(for: catalog)
        experiment = try Experiment(
            simulation, policies: policies, onTraceTyped: Terminal.counter("Typing", total: corpus.count))

        if let path = arguments[.latencyTable],
            !experiment.requests.contains(where: { simulation.latencyTable[ExactText($0.text)] != nil })
        {
            Terminal.warn(
                "\(path): no line matches a text that the field holds, so the table changes nothing; pending letters are full-width, as in りんｇ"
            )
        }

        let rows = arguments.has(.backend) ? "the backend" : arguments[.answers].map { "the answers saved in \($0)" }
        sources = [
            "Replayed \(corpusName) against \(rows ?? "\(arguments[.catalog] ?? "the built-in catalog") (\(catalog.count.counting("row")))")."
        ]
        if let pageSettings {
            let page = try PageBench(pageSettings, simulation: simulation, corpus: wholeCorpus, named: corpusName)
            (self.page, sources) = (page, [page.source] + (policies.isEmpty ? [] : sources))
        }
        let assumed = typing.platform.facts(withEvidence: .unknown)
        if corpus.traces.contains(where: \.holdsKeys), !assumed.isEmpty {
            sources.append(
                "Assumed for \(typing.platform.name.rawValue), without evidence: \(assumed.joined(separator: ", ")). See imesim platforms."
            )
        }
    }

    func run(keeping detail: Run.Detail) throws -> [Run] {
        if detail != .summary {
            try Limit.perTraceResults.check(experiment.trials.count * experiment.simulation.corpus.count)
        }
        let replayed = try experiment.run(
            experiment.trials, keeping: detail, progress: Terminal.counter("Replaying", total: experiment.trials.count))
        return (page.map { [$0.run] } ?? []) + replayed
    }

    /// Call it once nothing more will be asked.
    func finishAsking() throws { try outside?.finish() }

    private static func corpus(_ arguments: Arguments, catalog: Catalog, typing: TypingSettings) throws -> (
        Corpus, name: String
    ) {
        if arguments.has(.corpus) {
            var corpus = try Corpus(files: arguments.all(.corpus).map { try TextFile(path: $0) })
            if arguments.has(.retype) { corpus.traces = try corpus.traces.map { try $0.keysOnly() } }
            warnOfUnusedTyping(arguments, corpus: corpus, keyboard: typing.keyboard)
            return (corpus, arguments.all(.corpus).joined(separator: " and "))
        }
        // The built-in keys fit only the built-in catalog, keyboard and converter.
        guard [.catalog, .keyboard, .ime, .romajiTable, .liveConversion].contains(where: arguments.has) else {
            return (
                try Corpus(files: [TextFile(name: "the built-in corpus", bytes: PackageResources.corpus_jsonl)]),
                "the built-in corpus"
            )
        }
        Terminal.note("No --corpus was given, so \(synthesisedTraces) traces are synthesised from the catalog.")
        let traces = try Synthesizer(settings: typing).reportingTraces(
            for: Synthesizer.intents(in: catalog), count: synthesisedTraces, seed: arguments.seed())
        return (
            Corpus(traces: try traces.map { try $0.keysOnly() }), "a synthesised \(typing.keyboard.rawValue) corpus"
        )
    }

    private static func warnOfUnusedTyping(_ arguments: Arguments, corpus: Corpus, keyboard: Keyboard) {
        let typingOnly: [Option] = [
            .keyboard, .ime, .dictionary, .liveConversion, .toggleTimeout, .platform, .prefixTokens,
        ]
        if !corpus.traces.contains(where: \.holdsKeys), let unused = typingOnly.first(where: arguments.has) {
            Terminal.warn(
                "\(unused.name) does not apply to recorded traces, which replay as they stand; --retype types their keys afresh"
            )
        } else if arguments.has(.keyboard), corpus.traces.allSatisfy({ $0.keyboard != nil && $0.keyboard != keyboard })
        {
            Terminal.warn("--keyboard is not used, since every trace names its own keyboard")
        }
    }

    private static func warnOfWhatIsMissing(from catalog: Catalog, for corpus: Corpus) {
        var absent = Set(corpus.traces.compactMap(\.target).map(ExactText.init))
        for name in catalog.names where !absent.isEmpty { absent.remove(ExactText(name)) }
        let traces = corpus.traces.filter { $0.target.map { absent.contains(ExactText($0)) } ?? false }
        if let first = traces.first {
            let place = first.place.map { "\($0.file):\($0.line): " } ?? ""
            let others = traces.count > 1 ? ", nor the targets of \((traces.count - 1).counting("more trace"))" : ""
            Terminal.warn("\(place)the catalog does not have the target \(quoted(first.target ?? ""))\(others)")
        }
        let tokens = Set(
            corpus.traces.lazy.flatMap(\.events).compactMap {
                if case .action(let action) = $0.content { action.token } else { nil }
            })
        for token in tokens.sorted(by: { ($0.facet, $0.value) < ($1.facet, $1.value) }).prefix(100) {
            do { try catalog.validate(token) } catch { Terminal.warn("a token in the corpus matches no row: \(error)") }
        }
    }
}
