import IMEAudit
import IMEBrowser
import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

/// The run of a real page, for bench and check.
struct PageBench {
    let run: Run
    /// A sentence on what was measured.
    let source: Phrase

    /// `corpus` may hold more traces than the simulation, and helps to find the rows.
    init(
        _ settings: PageSettings, _ arguments: Arguments, simulation: Simulation, corpus: Corpus,
        named corpusName: Phrase, catalog: Catalog?
    )
        throws
    {
        var settings = settings
        settings.rowLimit = simulation.visibleRows
        let player = simulation.makePlayer()
        let typing = try simulation.corpus.traces.map { (trace: $0, moments: try player.moments(of: $0)) }
        if let tokened = typing.first(where: { $0.moments.contains { !$0.tokens.isEmpty || $0.scope != nil } }) {
            try tokened.trace.locating { throw InputError("tokens and scopes cannot be typed into a page") }
        }
        if simulation.latency?.perRow ?? 0 > 0 { Terminal.warn("the latency per row does not apply to the page") }

        let order: KeyOrder = try arguments.choice(.order) ?? .linux
        let browser = try arguments.startBrowser()
        defer { browser.close() }
        let site = try Site(settings, in: browser)
        let samples = corpus.traces.prefix(50)
        let survey = try site.survey(typing: samples.map(player.moments), targets: samples.compactMap(\.target))
        guard let rows = survey.rows else {
            throw InputError(
                "no rows followed the typing in \(quoted(survey.input)); name them, or type words that the page finds",
                settings: ["rows", "corpus", "catalog"])
        }
        if survey.foundInput || survey.foundRows {
            let name = survey.rowName.map { " --row-name \($0.shellQuoted)" } ?? ""
            Terminal.note("Using --input \(survey.input.shellQuoted) --rows \(rows.shellQuoted)\(name)")
        }
        Self.warn(of: survey)
        let logs = SearchEndpoints.marking(
            try site.play(
                typing.map { Probe(typing: $0.moments, in: order) },
                latency: { trace, text in
                    text.map { simulation.latency(of: $0, in: typing[trace].trace.id) }
                        ?? (simulation.latency ?? .standard).median
                },
                progress: Terminal.counter("Typing into the page", total: typing.count)))
        run = simulation.run(ofPage: logs, catalog: catalog)
        for doubt in site.doubts(about: logs, read: run) { Terminal.warn(doubt.explained) }
        source = LabelLine.typedIntoPage([
            "corpus": corpusName, "page": site.shownAddress.shownPath,
            "clock": survey.clock == .wall ? LabelLine.realClock() : LabelLine.virtualClock(),
        ])
    }

    static func warn(of survey: Survey) {
        if let reason = survey.wallClockReason {
            Terminal.warn("using the wall clock, which is slower and does not repeat exactly: \(reason)")
        }
        if let time = survey.computingTime {
            Terminal.warn(
                "the page computes for about \(time.plain) ms a key, which the virtual clock leaves out; --real-time includes it"
            )
        }
    }
}
