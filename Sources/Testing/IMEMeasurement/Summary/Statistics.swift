import IMEPolicy
import IMESupport

/// One metric over a corpus. Percentiles are by nearest rank, over the values that exist.
public struct Statistics: Equatable, Sendable {
    /// Nil if there are no values, as are the percentiles.
    public let mean: Double?
    /// The median.
    public let p50: Double?
    /// The value that 95 in 100 do not exceed.
    public let p95: Double?
    /// How many times it never happened.
    public let missing: Int
}

extension Statistics {
    /// The values are never negative.
    package init(_ values: [Double], missing: Int = 0) {
        let histogram = Histogram(values)
        self.init(
            mean: values.isEmpty ? nil : (histogram.sum / Double(values.count)).tidied,
            p50: histogram.percentile(50)?.tidied, p95: histogram.percentile(95)?.tidied, missing: missing)
    }

    package init(possibly values: [Double?]) {
        let known = values.compactMap { $0 }
        self.init(known, missing: values.count - known.count)
    }

    package var json: JSON { ["mean": JSON(mean), "p50": JSON(p50), "p95": JSON(p95), "missing": JSON(missing)] }
}
