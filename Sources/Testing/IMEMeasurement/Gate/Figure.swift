/// One number in a summary, named as in `target_ms.p95` or `ends_stale`.
package struct Figure: Hashable, Sendable {
    package enum Statistic: String, CaseIterable, Sendable {
        case mean, p50, p95, missing
    }

    /// Nil for `ends_stale`.
    package let metric: Metric?
    package let statistic: Statistic

    package static let all =
        Metric.allCases.flatMap { metric in Statistic.allCases.map { Figure(metric: metric, statistic: $0) } }
        + [Figure(metric: nil, statistic: .missing)]

    package var name: String { metric.map { "\($0.rawValue).\(statistic.rawValue)" } ?? "ends_stale" }
    /// Whether it counts traces, where the other figures measure them.
    var isCount: Bool { statistic == .missing }

    /// Nil if the summary has no such values, or was stored before there was such a metric.
    package func value(in summary: Summary) -> Double? {
        guard let metric else { return Double(summary.endsStale) }
        return summary.statistics[metric].flatMap(value)
    }

    func value(in statistics: Statistics) -> Double? {
        switch statistic {
        case .mean: statistics.mean
        case .p50: statistics.p50
        case .p95: statistics.p95
        case .missing: Double(statistics.missing)
        }
    }

    /// For a budget, a trace where it never happens counts as endless. Otherwise losing the slow searches would pass.
    func valueCountingNever(in run: Run) -> Double? {
        guard let metric, metric != .response, !isCount else { return value(in: run.summary) }
        let values = relevantTraces(in: run).map { $0[metric] ?? .infinity }
        return value(in: Statistics(values)).flatMap { $0.isFinite ? $0 : nil }
    }

    /// The traces that do the most to raise this figure, worst first.
    func worstTraces(in run: Run) -> [String] {
        guard let metric else { return run.traces.filter(\.endsStale).prefix(3).map(\.id) }
        let relevant = relevantTraces(in: run)
        let never = relevant.filter { $0[metric] == nil }
        let known = relevant.filter { $0[metric] != nil }
        let blamesNever = isCount || (!never.isEmpty && valueCountingNever(in: run) == nil)
        let worst = blamesNever ? never : known.sorted { $0[metric] ?? 0 > $1[metric] ?? 0 }
        return worst.prefix(3).map(\.id)
    }

    private func relevantTraces(in run: Run) -> [TraceResult] {
        run.traces.filter { $0.target != nil || metric?.needsTarget != true }
    }
}
