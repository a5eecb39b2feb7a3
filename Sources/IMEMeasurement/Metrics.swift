import IMECore
import IMEJSON

/// What is measured for each trace. Times are milliseconds from the first edit.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum Metric: String, CaseIterable, Sendable {
    case queries
    case firstResult = "first_result_ms"
    case target = "target_ms"
    case targetStays = "target_stays_ms"
    case keysToTarget = "keys_to_target"
    /// The wait after each change, pooled over all traces.
    case response = "response_ms"
    case blanks
}

/// One trace under one policy. NaN stands for what never happened, which keeps a million of these small.
package struct TraceMetrics: Sendable {
    package var queries = 0.0
    package var firstResult = Double.nan
    package var target = Double.nan
    package var targetStays = Double.nan
    package var keysToTarget = Double.nan
    package var slowestResponse = 0.0
    package var blanks = 0.0
    package var failedQueries: Int32 = 0
    package var endsStale = false

    package init() {}

    package subscript(metric: Metric) -> Double {
        switch metric {
        case .queries: queries
        case .firstResult: firstResult
        case .target: target
        case .targetStays: targetStays
        case .keysToTarget: keysToTarget
        case .response: slowestResponse
        case .blanks: blanks
        }
    }
}

/// One metric over a corpus. Percentiles are by nearest rank, over the values that exist.
public struct Statistics: Equatable, Sendable {
    public let mean: Double?
    public let p50: Double?
    public let p95: Double?
    /// How many times it never happened.
    public let missing: Int

    package init(mean: Double?, p50: Double?, p95: Double?, missing: Int) {
        (self.mean, self.p50, self.p95, self.missing) = (mean, p50, p95, missing)
    }
}

extension Statistics {
    /// The values are never negative, and NaN counts as missing.
    package init(_ all: [Double]) {
        let histogram = Histogram(all)
        self.init(
            mean: histogram.count == 0 ? nil : (histogram.sum / Double(histogram.count)).tidied,
            p50: histogram.percentile(50)?.tidied, p95: histogram.percentile(95)?.tidied,
            missing: all.count - histogram.count)
    }

    package var json: JSON { ["mean": JSON(mean), "p50": JSON(p50), "p95": JSON(p95), "missing": JSON(missing)] }
}

/// A run's results over the whole corpus.
public struct Summary: Equatable, Sendable {
    public let traceCount: Int
    /// Traces whose last screen does not answer their last text.
    public let endsStale: Int
    package let failedQueries: Int
    let statistics: [Metric: Statistics]

    package init(traceCount: Int, endsStale: Int, failedQueries: Int, statistics: [Metric: Statistics]) {
        (self.traceCount, self.endsStale, self.failedQueries) = (traceCount, endsStale, failedQueries)
        self.statistics = statistics
    }

    public subscript(metric: Metric) -> Statistics { statistics[metric] ?? Statistics([]) }

    package var json: JSON {
        JSON.object(Metric.allCases.map { ($0.rawValue, self[$0].json) })
            .adding([
                "ends_stale": JSON(endsStale), "failed_queries": JSON(failedQueries), "trace_count": JSON(traceCount),
            ])
    }
}

extension Summary {
    package init(_ traces: [TraceMetrics], responses: [Double]) {
        let statistics = Metric.allCases.map { metric in
            (metric, Statistics(metric == .response ? responses : traces.map { $0[metric] }))
        }
        self.init(
            traceCount: traces.count, endsStale: traces.count(where: \.endsStale),
            failedQueries: traces.reduce(0) { $0 + Int($1.failedQueries) },
            statistics: Dictionary(uniqueKeysWithValues: statistics))
    }
}
