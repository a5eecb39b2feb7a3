import IMEAudit
import IMEBrowser
import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

extension Option {
    fileprivate static let auditCorpus = Option("corpus", .inputFile, "Take words and timing from these traces")
    fileprivate static let auditLatency = Option("latency", .text("MS"), "When requests are answered (default 80)")
    fileprivate static let skip = Option(
        "skip", .choice("KIND", FaultKind.names), "Do not look for this fault, as when it is intended; repeats")
    fileprivate static let auditHTML = Option("html", .outputFile, "Also write a page with screenshots")
    fileprivate static let auditJUnit = Option("junit", .outputFile, "Also write JUnit XML")
}

extension Command {
    static let audit = Command(
        name: "audit", summary: "Type into a web page with an IME, and name its faults and their fixes",
        operands: "URL",
        groups: [
            OptionGroup(
                "Audit", [.auditCorpus, .queryLog, .queryColumn, .countColumn, .skip, .auditLatency, .realTime, .seed]),
            .pageAccess,
            OptionGroup("Output", [.json, .auditHTML, .auditJUnit, .language]), .catalog,
        ],
        examples: [
            "http://localhost:3000 --catalog products.csv", "http://localhost:3000/chat --input textarea",
            "http://localhost:3000 --click .open-search --queries top.txt --html audit.html --junit audit.xml",
        ]
    ) { arguments in
        guard let url = arguments.operands.first, arguments.operands.count == 1 else {
            throw InputError("audit needs one URL, as in: imesim audit http://localhost:3000")
        }
        let html = try arguments.outputFile(.auditHTML)
        let junit = try arguments.outputFile(.auditJUnit)
        let report = try await audit(url, arguments)
        try html?.write(report.html)
        try junit?.write(report.junit)
        try arguments.has(.json)
            ? Terminal.print(json: report.json) : Terminal.print(report.text(style: Terminal.style))
        return report.hasFaults ? .regression : .done
    }

    private static func audit(_ url: String, _ arguments: Arguments) async throws -> AuditReport {
        let skipped = try arguments.all(.skip).map { try FaultKind.named($0, kind: "fault") }
        let kinds = FaultKind.allCases.filter { !skipped.contains($0) }
        let language = try arguments.language()
        let settings = try arguments.pageSettings(url: url)
        let latency = try arguments.number(.auditLatency, in: 0...5000) ?? Latency.standard.median
        let words = try AuditWords(arguments)

        let site = try Site(settings)
        defer { site.close() }
        let survey = try site.survey(typing: words.typing, targets: words.targets.compactMap { $0 })
        PageBench.warn(of: survey)
        let advance = Terminal.counter("Probing", total: kinds.count + 1)
        let diagnosis = try await Diagnosis(
            of: PageBox(site, latency: latency), typing: words.typing, lookingFor: kinds,
            // On the wall clock, a trace takes as long as its typing.
            fittedTraces: survey.clock == .virtual ? 12 : 5, progress: { _ in advance() })
        let subject = AuditReport.Subject(
            url: site.shownAddress, field: (survey.input, survey.foundInput),
            rows: survey.rows.map { ($0, survey.foundRows) }, wallClockReason: survey.wallClockReason,
            hasOwnWords: words.corpus != nil)
        return AuditReport(
            subject: subject, diagnosis: diagnosis, gains: try words.gains(after: diagnosis, latency: latency),
            sweepCommand: words.sweepCommand,
            language: language)
    }
}

/// What the audit types, and what it knows of the page's rows.
private struct AuditWords {
    let corpus: Corpus?
    let typing: [[Moment]]
    private let catalog: Catalog?
    private let settings: TypingSettings
    let sweepCommand: String

    private static let mostTraces = 200

    init(_ arguments: Arguments) throws {
        if arguments.has(.auditCorpus) && arguments.has(.queryLog) {
            throw InputError("choose one of --corpus and --queries")
        }
        // The built-in catalog is not the page's, and serves only to convert.
        let rows = try arguments.catalog()
        catalog = arguments.has(.catalog) ? rows : nil
        let queries = try arguments[.queryLog].map {
            try Command.queryLog(at: $0, arguments)
        }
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
        typing = try corpus?.traces.map(TracePlayer(settings: settings).moments) ?? Diagnosis.builtInTyping
        let shared = (OptionGroup.catalog.options + [.auditCorpus, .auditLatency]).map(\.name)
        sweepCommand =
            (["imesim", "sweep"]
            + arguments.given.filter { shared.contains($0.option.name) }.flatMap {
                [$0.option.name] + ($0.option.valueName == nil ? [] : [$0.value.shellQuoted])
            }).joined(separator: " ")
    }

    var targets: [String?] { corpus?.traces.map(\.target) ?? [] }

    /// Nil without a catalog, or if no search with a target was typed into the page.
    func gains(after diagnosis: Diagnosis, latency: Double) throws -> ProjectedGains? {
        guard let catalog, let corpus, diagnosis.searches.contains(where: { corpus[$0.trace].target != nil }) else {
            return nil
        }
        return try ProjectedGains(
            searches: diagnosis.searches, fitted: diagnosis.behavesLike, corpus: corpus, catalog: catalog,
            typing: settings,
            latency: latency, alternatives: Command.advisedPolicies.map(Policy.init))
    }
}
