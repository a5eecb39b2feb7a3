import IMEIO

/// What is measured for each trace. Times are milliseconds from the first edit.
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
}

extension Statistics {
    /// NaN counts as missing.
    package init(_ all: [Double]) {
        var values = all.filter { !$0.isNaN }
        let mean = values.isEmpty ? nil : values.reduce(0, +) / Double(values.count)
        self.init(
            mean: mean?.tidied, p50: values.percentile(50)?.tidied, p95: values.percentile(95)?.tidied,
            missing: all.count - values.count)
    }

    package var json: JSON { ["mean": JSON(mean), "p50": JSON(p50), "p95": JSON(p95), "missing": JSON(missing)] }
}

extension [Double] {
    /// By nearest rank. It reorders the values: Hoare's selection, since a sweep has no time to sort them all.
    package mutating func percentile(_ percent: Double) -> Double? {
        guard !isEmpty else { return nil }
        let rank = Swift.max(1, Int((Double(count) * percent / 100).rounded(.up))) - 1
        return withUnsafeMutableBufferPointer { values in
            var (low, high) = (0, values.count - 1)
            var random = SeededRandom(seed: 0)
            while low < high {
                let pivot = values[low + random.below(high - low + 1)]
                var (left, right) = (low, high)
                while left <= right {
                    while values[left] < pivot { left &+= 1 }
                    while values[right] > pivot { right &-= 1 }
                    guard left <= right else { break }
                    (values[left], values[right]) = (values[right], values[left])
                    (left, right) = (left &+ 1, right &- 1)
                }
                if rank <= right { high = right } else if rank >= left { low = left } else { break }
            }
            return values[rank]
        }
    }
}

/// A run's results over the whole corpus.
public struct Summary: Equatable, Sendable {
    public let traceCount: Int
    /// Traces whose last screen does not answer their last text.
    public let endsStale: Int
    package let failedQueries: Int
    let statistics: [Metric: Statistics]

    public subscript(metric: Metric) -> Statistics { statistics[metric] ?? Statistics([]) }

    package var json: JSON {
        JSON.object(Metric.allCases.map { ($0.rawValue, self[$0].json) })
            .adding([
                "ends_stale": JSON(endsStale), "failed_queries": JSON(failedQueries), "trace_count": JSON(traceCount),
            ])
    }
}

extension Summary {
    init(_ traces: [TraceMetrics], responses: [Double]) {
        let statistics = Metric.allCases.map { metric in
            (metric, Statistics(metric == .response ? responses : traces.map { $0[metric] }))
        }
        self.init(
            traceCount: traces.count, endsStale: traces.count(where: \.endsStale),
            failedQueries: traces.reduce(0) { $0 + Int($1.failedQueries) },
            statistics: Dictionary(uniqueKeysWithValues: statistics))
    }
}
