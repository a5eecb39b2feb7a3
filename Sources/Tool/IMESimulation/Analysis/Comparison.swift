import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// One run against another on the same traces, with 95% intervals from a seeded, paired bootstrap.
package struct Comparison: Sendable {
    /// The first run's figure minus the second's.
    package struct Difference: Sendable {
        package let value: Double
        package let interval: ClosedRange<Double>

        /// Beyond the corpus's noise, and more than a hundredth of the figure: a steady half millisecond decides nothing.
        func isClear(beside figure: Double) -> Bool { !interval.contains(0) && abs(value) > figure / 100 }
    }

    package let other: Run
    /// In the median time to target, over the traces where both reach it. Nil if there are none.
    package let time: Difference?
    /// In mean queries a search.
    package let queries: Difference

    private static let resamples = 1000

    /// Both runs must hold their traces' metrics.
    package init(_ run: Run, against other: Run, for typist: Typist = .finishing, seed: UInt64) {
        self.other = other
        let pairs = Array(zip(run.traces, other.traces))
        let extraQueries = pairs.map { ($0[typist.queries] ?? 0) - ($1[typist.queries] ?? 0) }
        queries = Self.bootstrap(count: pairs.count, seed: seed) { counts in
            zip(extraQueries, counts).reduce(0) { $0 + $1.0 * Double($1.1) } / Double(counts.count)
        }
        let reached = pairs.compactMap { own, theirs in
            own[typist.time].flatMap { own in theirs[typist.time].map { (own, $0) } }
        }
        let own = RankedValues(reached.map(\.0))
        let theirs = RankedValues(reached.map(\.1))
        time =
            reached.isEmpty
            ? nil
            : Self.bootstrap(count: reached.count, seed: seed) { own.median(counts: $0) - theirs.median(counts: $0) }
    }

    package func isClearlyFaster(for typist: Typist) -> Bool {
        time.map { $0.value < 0 && $0.isClear(beside: typist.medianTime(of: other) ?? 0) } ?? false
    }

    package func isClearlyCheaper(for typist: Typist) -> Bool {
        queries.value < 0 && queries.isClear(beside: typist.meanQueries(of: other))
    }

    /// `statistic` gets how many times each trace was drawn.
    private static func bootstrap(count: Int, seed: UInt64, statistic: @Sendable ([Int32]) -> Double) -> Difference {
        let values = (0..<resamples).parallelMap { resample in
            var random = SeededRandom(seed: seed, stream: UInt64(resample) << 32)
            return statistic(random.resample(count: count))
        }.sorted()
        let low = values[resamples / 40 - 1]
        let high = values[resamples - resamples / 40]
        return Difference(
            value: statistic(Array(repeating: 1, count: count)).tidied, interval: low.tidied...high.tidied)
    }
}

/// Values sorted once, so that each resample's median is a single walk.
private struct RankedValues: Sendable {
    private let values: [Double]
    private let order: [Int]

    init(_ values: [Double]) {
        self.values = values
        order = values.indices.sorted { values[$0] < values[$1] }
    }

    func median(counts: [Int32]) -> Double {
        var remaining = Int32((counts.count + 1) / 2)
        for index in order {
            remaining -= counts[index]
            if remaining <= 0 { return values[index] }
        }
        return .nan
    }
}
