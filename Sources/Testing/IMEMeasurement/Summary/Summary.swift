import IMESupport

/// A run's results over the whole corpus.
public struct Summary: Equatable, Sendable {
    /// How many searches it covers.
    public let traceCount: Int
    /// Traces whose last screen does not answer their last text.
    public let endsStale: Int
    package let failedQueries: Int
    /// A baseline lacks the metrics that came after it was stored.
    let statistics: [Metric: Statistics]

    /// One metric's mean and percentiles.
    public subscript(metric: Metric) -> Statistics { statistics[metric] ?? Statistics([]) }

    package var json: JSON {
        JSON.object(Metric.allCases.compactMap { metric in statistics[metric].map { (metric.rawValue, $0.json) } })
            .adding([
                "ends_stale": JSON(endsStale), "failed_queries": JSON(failedQueries), "trace_count": JSON(traceCount),
            ])
    }
}
