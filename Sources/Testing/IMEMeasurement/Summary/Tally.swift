import IMEPolicy

/// Collects observations into a run. It keeps none unless asked, so a producer can reuse its storage.
package struct Tally {
    private struct Column {
        let metric: Metric
        var values: [Double] = []
        var missing = 0

        @inline(__always)
        mutating func add(_ value: Double?) {
            if let value { values.append(value) } else { missing += 1 }
        }

        mutating func addResponses(in seen: Observation) { seen.forEachResponse { add($0) } }
    }

    private let attention: Attention
    private let detail: Run.Detail
    private var columns: [Column]
    /// Pooled over all changes.
    private var responses = Column(metric: .response)
    private var traceCount = 0
    private var endsStale = 0
    private var failedQueries = 0
    private var traces: [TraceResult] = []
    private var observations: [Observation] = []

    package init(attention: Attention, keeping detail: Run.Detail, expecting size: (traces: Int, edits: Int) = (0, 0)) {
        self.attention = attention
        self.detail = detail
        let metrics: [Metric] =
            detail == .ranking ? [.target, .pick, .queries, .queriesToPick, .rowsFetched] : Metric.allCases
        columns = metrics.filter { $0 != .response }.map { Column(metric: $0) }
        for index in columns.indices { columns[index].values.reserveCapacity(size.traces) }
        if detail > .ranking { responses.values.reserveCapacity(size.edits) }
    }

    package mutating func add(_ seen: Observation) {
        for index in columns.indices { columns[index].add(columns[index].metric.value(in: seen, attention: attention)) }
        if detail > .ranking { responses.addResponses(in: seen) }
        traceCount += 1
        if seen.endsStale { endsStale += 1 }
        failedQueries += seen.requests.count { $0.failed }
        if detail >= .metrics { traces.append(TraceResult(seen, attention: attention)) }
        if detail >= .history { observations.append(seen) }
    }

    package func run(policy: String, matcher: String, origin: Run.Origin) -> Run {
        let statistics = (columns + [responses]).map { ($0.metric, Statistics($0.values, missing: $0.missing)) }
        let summary = Summary(
            traceCount: traceCount, endsStale: endsStale, failedQueries: failedQueries,
            statistics: Dictionary(uniqueKeysWithValues: statistics))
        return Run(
            policy: policy, matcher: matcher, summary: summary, origin: origin, traces: traces,
            observations: observations
        )
    }
}
