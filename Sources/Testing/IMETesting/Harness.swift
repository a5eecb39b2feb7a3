import IMEMeasurement
import IMEPolicy

/// Types a corpus into your own view model and measures what it shows, as `imesim bench` does for a policy.
///
///     let run = try await Harness().run(in: .virtualTime) { app in
///         let model = SearchModel(search: app.search, clock: app.clock)
///         return SearchBox(edited: { model.query = $0.text }, rows: { model.results })
///     }
///
/// The closure is called once for each trace, and must make a new model each time.
public struct Harness: Sendable {
    /// Which clock the typing follows.
    #if hasAttribute(nonexhaustive)
        @nonexhaustive
    #endif
    public enum Time: Sendable {
        /// Exact, repeatable and quick. The model must wait only on `app.clock` and `app.search`. On a runtime that
        /// cannot give it, the harness says so and uses real time.
        case virtualTime
        /// For a model as it is, with `Task.sleep`, Dispatch or Combine. Traces run side by side.
        case realTime
    }

    /// The searches to type. They must hold field states, not bare keys.
    public var corpus: Corpus
    /// How long `app.search` takes. A backend's own running time adds nothing, unless under `.realTime` it is longer.
    public var latency = Latency.standard
    /// Texts that take a time of their own, whatever `latency` says.
    public var latencies: [String: Duration] = [:]
    /// Texts for which `app.search` throws, once its latency is over. The model must cope, and the run goes on.
    public var failures: [String: any Error] = [:]
    /// Seeds a varying latency.
    public var seed: UInt64 = 1
    /// How many rows fit on the screen.
    public var visibleRows = 10
    /// How long a typist who watches takes to notice the target.
    public var attention = Attention()
    /// Decides which of the search box's callbacks fire.
    public var platform = Platform.uikit
    /// How long a model must do nothing, on the wall clock, to count as finished; three times that if its search looks
    /// undone. Under `.virtualTime`, only a model that looks silent or undone is waited for, once a run.
    public var quietPeriod = Duration.seconds(1)
    /// How long, on the wall clock, a backend may take to answer and a model to settle after its last key.
    public var timeout = Duration.seconds(15)

    let backend: Backend
    /// Stands in the matcher's column of a run.
    let backendName: String
    /// A test replaces it, to stand in for an older runtime.
    var hasVirtualTime: @MainActor @Sendable () -> Bool = { JobQueue.prepare() }

    init(corpus: Corpus, backend: Backend, name: String = "custom") {
        self.corpus = corpus
        self.backend = backend
        backendName = name
    }

    /// Types into a fresh model for each trace, and gives the run that baselines and gates take.
    ///
    /// - Parameter name: Stands for the policy in the run, and pairs it with a baseline's.
    /// - Throws: `HarnessError` if the model cannot be measured, and `InputError` if the corpus cannot be typed.
    @MainActor
    public func run(
        in time: Time = .virtualTime, named name: String = "view-model",
        _ makeBox: @escaping @MainActor (SimulatedApp) throws -> SearchBox
    ) async throws -> Run {
        let scripts = try scripts()
        return try await playing(in: available(time), makeBox) { player, answers in
            await makeRun(named: name, from: try await player.play(scripts), answers: answers)
        }
    }

    func scripts() throws -> [Script] {
        guard visibleRows > 0 else { throw InputError("visibleRows must be at least 1", settings: ["visibleRows"]) }
        return try corpus.map { try Script($0, on: platform) }
    }

    /// Swift 6.0's runtime lacks a hook that virtual time needs.
    @MainActor
    func available(_ time: Time) -> Time {
        guard time == .virtualTime, !hasVirtualTime() else { return time }
        warn(
            "this Swift runtime cannot give .virtualTime, so the harness runs in real time. That takes longer, and its "
                + "times vary from run to run")
        return .realTime
    }

    @MainActor
    func playing<Value>(
        in time: Time, _ makeBox: @escaping ModelSession.Maker,
        _ work: @MainActor (any Player, Answers) async throws -> Value
    ) async throws -> Value {
        let answers = Answers(backend)
        let player: any Player =
            switch time {
            case .virtualTime: VirtualPlayer(self, answers: answers, make: makeBox)
            case .realTime: RealTimePlayer(self, answers: answers, make: makeBox)
            }
        defer {
            player.close()
            answers.cancel()
        }
        let value = try await work(player, answers)
        try await player.confirm()
        return value
    }

    func latency(of text: String, in trace: String) -> Double {
        let table = latencies[text].map { [ExactText(text): Latency.fixed($0).median] } ?? [:]
        return latency.wait(for: text, in: trace, seed: seed, table: table)
    }
}
