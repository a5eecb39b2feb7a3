import IMEComposition
import IMECore
import IMEJSON
import IMELayout
import IMEMeasurement
import IMEPolicy
import IMESearch
import IMESimulation
import IMETrace

/// How soon a page shows what is wanted, and what a better policy and matcher would gain.
package struct Outlook {
    /// What the page did with the searches that were typed into it.
    private let page: Run
    private let matcher: Matcher?
    private let report: Report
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
        matcher = Matcher.fitting(diagnosis, over: catalog, latency: latency)
        // A page whose policy and matcher are both known can be replayed on every trace, not only on those typed.
        let policy = matcher == nil ? nil : diagnosis.behavesLike
        let search = SearchIndex(catalog, matcher: matcher ?? .contains)
        var simulation = Simulation(
            corpus: policy == nil ? Corpus(traces: typed) : corpus, backends: [search], typing: typing)
        // A page that searches locally waits for no answer, and nor then should its replay.
        simulation.latency = .fixed(diagnosis.asks ? latency : 0)
        let observations = zip(typed, aimed).map { trace, search in
            search.result.observation(
                of: trace, typedAs: search.probe, latency: latency, visibleRows: simulation.visibleRows)
        }
        page = Run(policy: "page", matcher: "page", observations: observations)
        let experiment = try Experiment(simulation, policies: alternatives)
        let runs = try experiment.run(experiment.trials, keeping: .summary)
        report = try Report(
            runs: policy == nil ? [page] + runs : runs, experiment: experiment,
            today: policy.map(Today.policy) ?? .observed(page), ime: SearchIndex(catalog))
        self.sweepCommand =
            sweepCommand + (matcher.map { " --matcher \($0.rawValue)" } ?? "")
            + (diagnosis.behavesLike.map { " --today \($0)" } ?? "")
    }

    var sentences: [Phrase] {
        let (times, count) = (page.summary[.target], page.summary.traceCount)
        let measured = (times.p50 == nil ? AuditWording.neverReached : .measured)([
            "count": String(count), "reached": String(count - times.missing), "time": times.p50?.grouped() ?? "",
        ])
        let matching = matcher.map { AuditWording.matchesLike(["matcher": $0.rawValue]) } ?? AuditWording.noMatcher()
        let basis = AuditWording.replayed(["count": String(report.simulation.corpus.count)])
        let gains = times.p50 == nil ? [] : [([basis] + report.verdict.lead.prefix(2)).paragraph]
        return [matching, measured] + gains + [AuditWording.next()]
    }

    var json: JSON {
        [
            "matches_like": JSON(matcher?.rawValue), "page": page.json(perTrace: false),
            "gains": report.json["gains"] ?? .null,
        ]
    }
}
