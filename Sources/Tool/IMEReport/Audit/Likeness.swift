import IMEAudit
import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESimulation

/// What can be said of a box's policy and matcher once its catalog is known.
struct Likeness {
    /// A policy that narrows, if one asks whenever the box did. Such a policy cannot be fitted without rows.
    private(set) var narrowingPolicy: Policy?
    /// What to replay in the box's place.
    private(set) var policy: Policy?
    private(set) var matcher: Matcher?

    /// `typed` holds the searches behind `page`, and searches the catalog with the `ime` matcher.
    init(_ diagnosis: Diagnosis, page: Run, typed: Simulation, catalog: Catalog, latency: Double) throws {
        if diagnosis.asks && diagnosis.behavesLike == nil {
            let policies = try ["ime-live", "ime-aware", "ime-aware,eager"].map(Policy.init)
            let experiment = try Experiment(typed, policies: policies)
            func times(_ run: Run) -> [[Double]] { run.observations.map { $0.sent.map(\.time.tidied) } }
            narrowingPolicy = try experiment.run(experiment.trials, keeping: .history)
                .first { times($0) == times(page) }?.rules
        }
        policy = diagnosis.asks ? diagnosis.behavesLike ?? narrowingPolicy : try Self.drawingPolicy(of: diagnosis)
        matcher = narrowingPolicy == nil ? Matcher.fitting(diagnosis, over: catalog, latency: latency) : .ime
    }

    /// A box that searches locally shows its policy only by how long after an edit its rows change.
    private static func drawingPolicy(of diagnosis: Diagnosis) throws -> Policy? {
        let delays = diagnosis.searches.flatMap { _, probe, result in
            result.screens.compactMap { screen in
                probe.steps.last { $0.time <= screen.time }.map { screen.time - $0.time }
            }
        }.sorted()
        guard !delays.isEmpty else { return nil }
        // Drawing may wait for the next frame.
        let shortest = delays[delays.count / 10]
        let longest = delays[delays.count * 9 / 10]
        guard longest - shortest <= 35 else { return nil }
        let delay = (shortest / 50).rounded(.down) * 50
        let isSilent = diagnosis.has(.silentWhileComposing)
        guard delay > 0 else { return try Policy(isSilent ? "commit-only" : "live") }
        return try Policy("debounce:\(delay.plain)" + (isSilent ? ",on=commit" : ""))
    }
}

extension Matcher {
    /// The weakest matcher that gives nearly all the rows that a box showed, in whatever order.
    fileprivate static func fitting(_ diagnosis: Diagnosis, over catalog: Catalog, latency: Double) -> Matcher? {
        let answers = diagnosis.searches.flatMap { $0.result.answers(to: $0.probe, latency: latency) }
        guard let screenful = answers.map(\.rows.count).max(), screenful > 0 else { return nil }
        let scores = [Matcher.contains, .prefix, .caseless, .kana, .ime].map { matcher in
            let index = SearchIndex(catalog, matcher: matcher)
            let agreed = answers.count { text, rows in
                let names = index.rows(for: SearchRequest(text: text)).map(\.name)
                return rows.count == min(names.count, screenful)
                    && rows.allSatisfy { row in names.contains(row) || names.contains { row.contains($0) } }
            }
            return (matcher: matcher, agreed: agreed)
        }
        let best = scores.map(\.agreed).max() ?? 0
        return best * 10 >= answers.count * 9 ? scores.first { $0.agreed == best }?.matcher : nil
    }
}

extension ProbeResult {
    /// Texts, and the rows that they were seen to end with.
    fileprivate func answers(to probe: Probe, latency: Double) -> [(text: String, rows: [String])] {
        // A box that searches locally is taken to have answered a text that stood for this long.
        let (asks, wait) =
            requests.isEmpty
            ? (probe.steps.map { ($0.time, $0.field.text) }, 350.0) : (requests.map { ($0.time, $0.text) }, 60.0)
        return zip(asks, asks.dropFirst().map(\.0) + [.infinity]).compactMap { ask, next in
            let isAlone = next - ask.0 > wait && !ask.1.isEmpty
            let end = requests.isEmpty ? next : min(next, ask.0 + wait) + latency
            return isAlone ? (ask.1, rows(before: end)) : nil
        }
    }
}
