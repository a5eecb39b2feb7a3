import IMEPolicy
import IMESupport

extension Run {
    /// All that was sent and shown in one trace. Times are milliseconds on the trace's clock.
    public struct History: Sendable {
        fileprivate let seen: Observation

        /// Each query.
        public var sent: [(time: Double, request: SearchRequest)] { seen.sent }

        /// Each time that the rows were drawn: the request that they answer, and the names in view.
        public var screens: [(time: Double, request: SearchRequest, rows: [String])] {
            seen.shown.map { ($0.screen.time, $0.request, $0.names) }
        }

        /// A table of the keys, the field, the queries and the rows over time, as `bench --timeline` prints it.
        public var timeline: String { Timeline(seen).text(style: .plain) }
    }

    /// Nil if there is no such trace, or the run kept no histories.
    public func history(of traceID: String) -> History? {
        observations.first { $0.typing.id == traceID }.map(History.init)
    }

    /// The run as `bench --json --per-trace` lists it. A run that kept no histories gives only its summary.
    public var json: String { json(perTrace: !observations.isEmpty).text }
}

extension Run: CustomStringConvertible {
    /// Its name and main figures, on one line.
    public var description: String {
        let time = medianTime.map { "a median of \($0.grouped()) ms to the target" } ?? "no target reached"
        return "\(policy) with \(matcher): \(time), \(meanQueries.grouped(decimals: 1)) queries a search"
    }
}

extension Timeline {
    package init(_ seen: Observation) { self.init([("queries and rows", "", seen)]) }
}
