import IMEAudit
import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// How soon a page shows what is wanted, and what a better policy and matcher would gain.
package struct Outlook {
    /// What the page did with the searches that were typed into it.
    private let page: Run
    let likeness: Likeness
    private let report: Report
    private let asks: Bool
    /// With neither requests nor a known policy, what the matcher alone would gain cannot be told.
    private let splitsGains: Bool
    let sweepCommand: String

    /// Nil if no search with a target was typed into the page. `sweepCommand` names the catalog and the corpus.
    package init?(
        _ diagnosis: Diagnosis, corpus: Corpus, catalog: Catalog, typing: TypingSettings, latency: Double,
        alternatives: [Policy], sweepCommand: String
    ) throws {
        let aimed = diagnosis.searches.filter { corpus.traces[$0.trace].target != nil }
        guard !aimed.isEmpty else { return nil }
        let typed = aimed.map { index, probe, _ in
            var trace = corpus.traces[index]
            trace.events = probe.steps.map { Trace.Event(time: $0.time, .state($0.field, key: $0.key)) }
            return trace
        }
        let ime = SearchIndex(catalog)
        func simulation(_ traces: [Trace], searching index: SearchIndex) -> Simulation {
            var simulation = Simulation(corpus: Corpus(traces: traces), backends: [index], typing: typing)
            // A page that searches locally waits for no answer, and nor then should its replay.
            simulation.latency = .fixed(diagnosis.asks ? latency : 0)
            return simulation
        }
        let asTyped = simulation(typed, searching: ime)
        let observations = zip(typed, aimed).map { trace, search in
            search.result.observation(
                of: trace, typedAs: search.probe, latency: latency, visibleRows: asTyped.visibleRows)
        }
        page = Run(policy: "page", matcher: "page", observations: observations)
        likeness = try Likeness(diagnosis, page: page, typed: asTyped, catalog: catalog, latency: latency)

        // A page whose policy and matcher are both known can be replayed on every trace, not only on those typed.
        let policy = likeness.matcher == nil ? nil : likeness.policy
        let search = SearchIndex(catalog, matcher: likeness.matcher ?? .contains)
        // Without a server, there are no requests to save.
        let policies = diagnosis.asks ? alternatives : [try Policy("live")]
        let experiment = try Experiment(
            simulation(policy == nil ? typed : corpus.traces, searching: search), policies: policies)
        let runs = try experiment.run(experiment.trials, keeping: .summary)
        report = try Report(
            runs: policy == nil ? [page] + runs : runs, experiment: experiment,
            today: policy.map(Today.policy) ?? .observed(page), ime: ime)
        asks = diagnosis.asks
        splitsGains = policy != nil || diagnosis.asks
        self.sweepCommand =
            sweepCommand + (likeness.matcher.map { " --matcher \($0.rawValue)" } ?? "")
            + (likeness.policy.map { " --today \($0)" } ?? "")
    }

    var sentences: [Phrase] {
        let times = page.summary[.target]
        let count = page.summary.traceCount
        let measured = (times.p50 == nil ? AuditWording.neverReached : .measured)([
            "count": String(count), "reached": String(count - times.missing), "time": times.p50?.grouped() ?? "",
        ])
        let matching =
            likeness.matcher.map { AuditWording.matchesLike(["matcher": $0.rawValue]) } ?? AuditWording.noMatcher()
        let basis = AuditWording.replayed(["count": String(report.simulation.corpus.count)])
        // The headline counts requests, which a local search does not make.
        let lead = report.verdict.lead.prefix(splitsGains ? 2 : 1).suffix(asks ? 2 : 1)
        let gains = times.p50 == nil ? [] : [([basis] + lead).paragraph]
        return [matching, measured] + gains + [AuditWording.next()]
    }

    var json: JSON {
        [
            "matches_like": JSON(likeness.matcher?.rawValue), "page": page.json(perTrace: false),
            "gains": splitsGains ? report.json["gains"] ?? .null : .null,
        ]
    }
}
