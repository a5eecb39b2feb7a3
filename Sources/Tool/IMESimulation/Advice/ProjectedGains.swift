import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy

/// How soon an audited page shows what is wanted, and what a better policy and matcher would gain.
package struct ProjectedGains {
    /// What the page did with the searches that were typed into it.
    package let page: Run
    /// What to replay in the page's place; nil where that is not known.
    package private(set) var policy: Policy?
    package let matcher: Matcher?
    package let study: Study
    package let asks: Bool

    /// `searches` are the page's logs of some of the corpus's traces, and `fitted` is the policy that they show.
    package init(
        searches: [(trace: Int, log: BoxLog)], fitted: Policy?, corpus: Corpus, catalog: Catalog,
        typing: TypingSettings,
        latency: Double, alternatives: [Policy]
    ) throws {
        let logs = searches.map(\.log)
        let typed = searches.map { corpus.traces[$0.trace] }
        let asks = logs.contains { !$0.searches.isEmpty }
        let ime = SearchIndex(catalog)
        func simulation(_ traces: [Trace], searching backend: any Backend) -> Simulation {
            var simulation = Simulation(corpus: Corpus(traces: traces), backends: [backend], typing: typing)
            // A page that searches locally waits for no answer, and nor then should its replay.
            simulation.latency = .fixed(asks ? latency : 0)
            return simulation
        }
        self.asks = asks
        page = simulation(typed, searching: ime).run(ofPage: logs, catalog: catalog)
        policy = asks ? fitted : PolicyFit.drawingPolicy(in: logs)
        let fit = MatcherFit(to: page) { $0 == .ime ? ime : SearchIndex(catalog, matcher: $0) }
        let narrowing =
            asks && fitted == nil ? try Self.narrowingPolicy(of: logs, over: simulation(typed, searching: ime)) : nil
        policy = policy ?? narrowing
        matcher = narrowing != nil ? .ime : fit.isClose ? fit.nearest.matcher : nil

        // A page whose policy and matcher are both known can be replayed on every trace, not only on those typed.
        let today = matcher == nil ? nil : policy
        let search = narrowing == nil ? fit.nearest : ime
        // Without a server, there are no requests to save.
        let experiment = try Experiment(
            simulation(today == nil ? typed : corpus.traces, searching: search), policies: asks ? alternatives : [.live]
        )
        let runs = try experiment.run(experiment.trials, keeping: .summary)
        study = try Study(
            of: today == nil ? [page] + runs : runs, in: experiment, today: today.map(Today.policy) ?? .observed(page),
            ime: ime)
    }

    /// A policy that narrows cannot be fitted without rows. It asks again only where an answer was too long to serve,
    /// which depends on the backend: a keyed one finds more rows than the catalog does. So a page follows it if it
    /// asks first when the policy does, and stops asking no sooner, yet never asks where the policy would not if it
    /// could not narrow.
    private static func narrowingPolicy(of logs: [BoxLog], over simulation: Simulation) throws -> Policy? {
        let names = ["ime-live", "ime-aware", "ime-aware,eager"]
        let experiment = try Experiment(
            simulation, policies: names.flatMap { [$0, $0 + ",narrow=false"] }.map(Policy.init))
        let runs = try experiment.run(experiment.trials, keeping: .history)
        return stride(from: 0, to: runs.count, by: 2).first { index in
            let agreed = logs.indices.count { trace in
                let sent = logs[trace].searches.map(\.sent.time.tidied)
                let least = runs[index].observations[trace].requests.map(\.time.tidied)
                let most = runs[index + 1].observations[trace].requests.map(\.time.tidied)
                return sent == least
                    || (sent.first == least.first && (least.count..<max(least.count, most.count)).contains(sent.count))
            }
            return agreed * 10 >= logs.count * 9
        }.flatMap { runs[$0].replayedPolicy }
    }
}
