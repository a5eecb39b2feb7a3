import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation

extension Simulation {
    /// Searches a catalog with each of several matchers. Runs come matcher by matcher.
    public init(corpus: Corpus, catalog: Catalog, matchers: [Matcher]) throws {
        guard !matchers.isEmpty else { throw InputError("a simulation needs at least one matcher") }
        let distinct = matchers.enumerated().filter { matchers.firstIndex(of: $1) == $0 }
        self.init(
            corpus: corpus, backends: distinct.map { SearchIndex(catalog, matcher: $1) },
            typing: TypingSettings(catalog: catalog))
    }

    /// What keys are typed on, in traces that name no keyboard.
    public var keyboard: Keyboard {
        get { typing.keyboard }
        set { typing.keyboard = newValue }
    }

    /// How typed keys reach the app. Recorded states already show their platform.
    public var platform: Platform {
        get { typing.platform }
        set { typing.platform = newValue }
    }

    /// Texts that take a time of their own, whatever `latency` says.
    public var latencies: [String: Duration] {
        get { Dictionary(latencyTable.map { ($0.string, .milliseconds($1)) }) { first, _ in first } }
        set {
            let waits = newValue.map { (ExactText($0.nfc), min(max($1.inMilliseconds, 0), Limit.longestWait)) }
            latencyTable = Dictionary(waits) { first, _ in first }
        }
    }
}
