import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

/// What `imesim bench` or `imesim sweep` would report.
public struct BenchReport: Sendable, CustomStringConvertible {
    /// Each policy with the first matcher, then each with the next. An observed run comes before them.
    public let runs: [Run]
    /// The runs that no other beats on targets missed, median time and mean queries all together.
    public let frontier: [Run]
    /// A sweep's choice. Nil for a bench, if no sound run meets the goal, and if none is better than today's.
    public let recommendation: Run?

    /// Whether all that people read is in Japanese. JSON does not change.
    public var isJapanese = false

    private let study: Study
    private let experiment: Locked<Experiment>

    fileprivate init(_ study: Study, in experiment: Experiment) {
        runs = study.runs
        frontier = zip(runs, study.sweep?.frontier ?? Sweep.frontier(of: runs)).filter(\.1).map(\.0)
        recommendation = Report(study).recommendation
        self.study = study
        self.experiment = Locked(experiment)
    }

    /// The table and the verdict, as plain text.
    public var description: String { report.text(style: .plain) }
    /// The same in Markdown.
    public var markdown: String { report.markdown }
    /// As `--json` prints it. `Run.json` has each trace.
    public var json: String { report.json.text }

    /// One page that needs no network, with the verdict, charts and a player.
    public func html() async throws -> String {
        try await ReplayThread.run {
            report.html(featuring: try experiment.with { try FeaturedRuns(of: study, in: $0) })
        }
    }

    /// Writes that page, whole or not at all.
    public func writeHTML(toFile path: String) async throws {
        let file = try OutputFile(path: path)
        try file.write(await html())
    }

    private var report: Report {
        var report = Report(study)
        report.language = isJapanese ? .japanese : .english
        return report
    }
}

extension Simulation {
    /// Replays the corpus under each policy, as `imesim bench` does.
    ///
    /// - Parameters:
    ///   - today: What you ship now. The verdict says what a change would gain over it.
    ///   - observed: A run of IMETesting's harness over the same corpus. It stands beside the policies, as today's.
    public func bench(_ policies: [Policy], today: Policy? = nil, beside observed: Run? = nil) async throws
        -> BenchReport
    {
        try await report(on: policies, today: today, beside: observed, goal: nil)
    }

    /// The same with a recommendation, as `imesim sweep` does. With neither limit, it is the cheapest policy within a
    /// tenth of the fastest.
    ///
    /// - Parameters:
    ///   - maxQueries: Recommends the fastest policy within this many queries a search, on average.
    ///   - maxTime: Recommends the cheapest policy within this median time to target.
    ///   - byPick: Ranks for a typist who stops on noticing the row, not one who types to the end.
    public func sweep(
        _ policies: [Policy], maxQueries: Double? = nil, maxTime: Duration? = nil, byPick: Bool = false,
        today: Policy? = nil, beside observed: Run? = nil
    ) async throws -> BenchReport {
        var goal = Goal(maxQueries: maxQueries, maxTime: maxTime?.inMilliseconds)
        if byPick { goal.typist = goal.typist.other }
        return try await report(on: policies, today: today, beside: observed, goal: goal)
    }

    private func report(on policies: [Policy], today: Policy?, beside observed: Run?, goal: Goal?) async throws
        -> BenchReport
    {
        guard !policies.isEmpty || observed != nil else { throw InputError("there is no policy to run") }
        if let observed, !observed.isObserved || observed.observations.map(\.typing.id) != corpus.map(\.id) {
            throw InputError("the run \(quoted(observed.policy)) was not observed by a harness over this corpus")
        }
        return try await ReplayThread.run {
            let experiment = try Experiment(self, policies: policies, spares: today.map { [$0] } ?? [])
            let replayed = try experiment.run(experiment.trials, keeping: detail(for: experiment))
            let runs = (observed.map { [$0] } ?? []) + replayed
            let sweep = try goal.map { try Sweep(experiment, runs: runs, goal: $0) }
            let today = today.map(Today.policy) ?? observed.map { .observed($0) }
            let indexes = backends.compactMap(\.index)
            var ime = indexes.first { $0.matcher == .ime }
            // The gains over today include those of the ime matcher, so its index is built if it was not asked for.
            if ime == nil, today != nil { ime = indexes.first.map { SearchIndex($0.catalog, matcher: .ime) } }
            return BenchReport(
                try Study(of: runs, in: experiment, sweep: sweep, today: today, ime: ime), in: experiment)
        }
    }
}

extension Policy {
    /// Every policy that a range stands for, both ends included: `debounce:0..500/50`.
    public static func range(_ text: String) throws(InputError) -> [Policy] { try expanding(text) }
}
