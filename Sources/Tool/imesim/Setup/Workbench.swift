import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

/// Everything that bench, sweep and check load before they replay.
struct Workbench {
    let experiment: Experiment
    /// Sentences on where the traces and rows came from.
    private(set) var sources: [Phrase] = []
    private let outside: OutsideBackend?
    private var page: PageBench?
    private let arguments: Arguments
    private let todaysPolicy: Policy?
    private let makeIndex: (Matcher) -> SearchIndex

    /// The defaults apply where the command line names no policy or matcher. `traceID` keeps that trace alone.
    init(_ arguments: Arguments, defaultPolicies: [String], defaultMatchers: [Matcher], traceID: String? = nil) throws {
        let policies = try (arguments.has(.policy) ? arguments.all(.policy) : defaultPolicies).flatMap(Policy.expanding)
        let matchers =
            arguments.has(.matcher)
            ? try arguments.all(.matcher).map { try Matcher.named($0, kind: "matcher") } : defaultMatchers
        let latency = try arguments[.latency].map(Latency.init)
        let visible = try arguments.integer(.visible, in: 1...1000)
        let pageSettings = try arguments.benchedPage()
        self.arguments = arguments
        todaysPolicy = try arguments[.today].map(Policy.init)
        if todaysPolicy != nil && pageSettings != nil {
            throw InputError("with --page, the page is what you ship today; leave out --today")
        }
        let outside = try arguments.outsideBackend()
        self.outside = outside
        if outside != nil && arguments.has(.matcher) {
            Terminal.warn("--matcher is not used, since rows come from the backend")
        }

        let catalog = try arguments.catalog()
        let typing = try arguments.typingSettings(converting: [catalog])
        var (corpus, corpusName) = try CorpusChoice.corpus(arguments, catalog: catalog, typing: typing)
        let wholeCorpus = corpus
        if let traceID { corpus.traces = [try corpus.trace(withID: traceID.nfc)] }
        if outside == nil && !policies.isEmpty { CorpusChoice.warnOfWhatIsMissing(from: catalog, for: corpus) }
        makeIndex = { SearchIndex(catalog, matcher: $0, requiresAllTags: arguments.has(.allTags), table: typing.table) }
        let backends: [any Backend] = outside.map { [$0] } ?? matchers.map(makeIndex)

        var simulation = Simulation(corpus: corpus, backends: backends, typing: typing)
        simulation.latency = latency
        simulation.seed = try arguments.seed()
        simulation.visibleRows = visible ?? simulation.visibleRows
        simulation.latencyTable = try arguments[.latencyTable].map { try Latency.table(in: TextFile(input: $0)) } ?? [:]
        simulation.attention.notice = try arguments.milliseconds(.notice) ?? simulation.attention.notice
        simulation.attention.perRow = try arguments.milliseconds(.noticePerRow) ?? simulation.attention.perRow
        simulation.fieldBehaviour = try arguments.fieldBehaviour(for: catalog)
        experiment = try Experiment(
            simulation, policies: policies,
            spares: todaysPolicy.map { [$0] } ?? (pageSettings == nil ? [] : Self.usualPolicies()),
            onTraceTyped: Terminal.counter("Typing", total: corpus.count))

        if let path = arguments[.latencyTable],
            !experiment.requests.contains(where: { simulation.latencyTable[ExactText($0.text)] != nil })
        {
            Terminal.warn(
                "\(path): no line matches a text that the field holds, so the table changes nothing; pending letters are full-width, as in りんｇ"
            )
        }

        sources = [LabelLine.replayed(["corpus": corpusName, "rows": Self.rowsName(arguments, catalog: catalog)])]
        if let pageSettings {
            let page = try PageBench(
                pageSettings, arguments, simulation: simulation, corpus: wholeCorpus, named: corpusName,
                catalog: arguments.has(.catalog) ? catalog : nil)
            self.page = page
            sources = [page.source] + (policies.isEmpty ? [] : sources)
        }
        let assumed = typing.platform.facts(withEvidence: .unknown)
        if corpus.traces.contains(where: \.holdsKeys), !assumed.isEmpty {
            sources.append(
                LabelLine.assumedFacts(["platform": typing.platform.name.rawValue, "facts": assumed.listed]))
        }
    }

    func run(keeping detail: Run.Detail) throws -> [Run] {
        if detail > .summary {
            try Limit.perTraceResults.check(experiment.trials.count * experiment.simulation.corpus.count)
        }
        let replayed = try experiment.run(
            experiment.trials, keeping: detail, progress: Terminal.counter("Replaying", total: experiment.trials.count))
        return (page.map { [$0.run] } ?? []) + replayed
    }

    /// If `advises` is set, a page counts as today's search, and the runs are compared with the `ime` matcher even
    /// without --today. `check` leaves it off, since it holds runs to a baseline and gives no advice.
    func report(on runs: [Run], sweep: Sweep? = nil, advises: Bool = true) throws -> Report {
        // The built-in catalog says nothing about someone's backend or page.
        let knowsRows = arguments.has(.catalog) || (outside == nil && (page == nil || !experiment.trials.isEmpty))
        var today = todaysPolicy.map(Today.policy)
        if advises, let page { today = try self.today(as: page.run, knowsRows: knowsRows) }
        let comparesUnasked = advises && (outside != nil || builtIndex(for: .ime) != nil)
        let wantsIME = knowsRows && (today != nil || comparesUnasked)
        let study = try Study(
            of: runs, in: experiment, sweep: sweep, today: today, ime: wantsIME ? index(for: .ime) : nil)
        var report = Report(study, sources: sources)
        report.language = try arguments.language()
        return report
    }

    private func today(as page: Run, knowsRows: Bool) throws -> Today {
        guard knowsRows || outside != nil else { return .observed(page) }
        guard outside == nil, !arguments.has(.matcher) else {
            return .observed(page, alternatives: try Self.usualPolicies())
        }
        return .observed(
            page, alternatives: try Self.usualPolicies(), search: MatcherFit(to: page, index: index).nearest)
    }

    private func builtIndex(for matcher: Matcher) -> SearchIndex? {
        experiment.simulation.backends.compactMap(\.index).first { $0.matcher == matcher }
    }

    private func index(for matcher: Matcher) -> SearchIndex { builtIndex(for: matcher) ?? makeIndex(matcher) }

    private static func usualPolicies() throws -> [Policy] { try Command.advisedPolicies.map(Policy.init) }

    private static func rowsName(_ arguments: Arguments, catalog: Catalog) -> Phrase {
        if arguments.has(.backend) { return LabelLine.backend() }
        if let path = arguments[.answers] { return LabelLine.savedAnswers(["name": path.shownPath]) }
        let name: any Wordable = arguments[.catalog]?.shownPath ?? LabelLine.builtInCatalog()
        return LabelLine.catalog(["name": name, "rows": catalog.count.counted("row", "行")])
    }

    /// Call it once nothing more will be asked.
    func finishAsking() throws { try outside?.finish() }
}
