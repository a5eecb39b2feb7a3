import IMEIO

/// One number in a summary, named as in `target_ms.p95` or `ends_stale`.
package struct Figure: Hashable, Sendable {
    enum Statistic: String, CaseIterable {
        case mean, p50, p95, missing
    }

    /// Nil for `ends_stale`.
    let metric: Metric?
    let statistic: Statistic

    package static let all =
        Metric.allCases.flatMap { metric in Statistic.allCases.map { Figure(metric: metric, statistic: $0) } }
        + [Figure(metric: nil, statistic: .missing)]

    package var name: String { metric.map { "\($0.rawValue).\(statistic.rawValue)" } ?? "ends_stale" }
    var isCount: Bool { statistic == .missing }

    package func value(in summary: Summary) -> Double? {
        guard let statistics = metric.map({ summary[$0] }) else { return Double(summary.endsStale) }
        return switch statistic {
        case .mean: statistics.mean
        case .p50: statistics.p50
        case .p95: statistics.p95
        case .missing: Double(statistics.missing)
        }
    }

    /// For a budget, a trace where it never happens counts as endless. Otherwise losing the slow searches would pass.
    func valueCountingNever(in run: Run) -> Double? {
        guard let metric, metric != .response, !isCount else { return value(in: run.summary) }
        let values = relevantTraces(in: run).map { $0.metrics[metric].isNaN ? .infinity : $0.metrics[metric] }
        let all = Statistics(values)
        return (statistic == .mean ? all.mean : statistic == .p50 ? all.p50 : all.p95).flatMap {
            $0.isFinite ? $0 : nil
        }
    }

    /// The traces that do the most to raise this figure, worst first.
    func worstTraces(in run: Run) -> [String] {
        guard let metric else { return run.traces.filter(\.metrics.endsStale).prefix(3).map(\.id) }
        let relevant = relevantTraces(in: run)
        let (never, known) = (
            relevant.filter { $0.metrics[metric].isNaN }, relevant.filter { !$0.metrics[metric].isNaN }
        )
        let blamesNever = isCount || (!never.isEmpty && valueCountingNever(in: run) == nil)
        return (blamesNever ? never : known.sorted { $0.metrics[metric] > $1.metrics[metric] }).prefix(3).map(\.id)
    }

    private func relevantTraces(in run: Run) -> [Run.TraceResult] {
        run.traces.filter { $0.hasTarget || ![.target, .targetStays, .keysToTarget].contains(metric) }
    }
}

/// A ceiling on a figure: `target_ms.p95<=1500`.
struct Budget: Sendable {
    let figure: Figure
    let limit: Double
    let allowsLimit: Bool

    init(_ text: String) throws(InputError) {
        let parts = Specification.Option(text[...], separator: "<")
        allowsLimit = parts.value?.hasPrefix("=") ?? false
        guard
            let limit = parts.value.flatMap({
                Double(decimal: $0.dropFirst(parts.value?.hasPrefix("=") == true ? 1 : 0).trimmed)
            })
        else {
            throw InputError("a budget is like 'target_ms.p95<=1500', in quotes for the shell, not \(quoted(text))")
        }
        guard let figure = Figure.all.first(where: { $0.name == parts.name }) else {
            throw .unknown("figure", parts.name, among: Figure.all.map(\.name))
        }
        self.figure = figure
        self.limit = limit
    }
}

/// How much worse figures may get: `10%`, `target_ms=20`, `target_ms.p95=10%` or `p95=10%`.
struct Tolerance: Sendable {
    private let figures: [Figure]
    private let amount: Double
    private let isRelative: Bool

    init(_ text: String) throws(InputError) {
        let parts = Specification.Option(text[...])
        let (selector, number) = parts.value.map { (parts.name, $0) } ?? ("", parts.name)
        isRelative = number.hasSuffix("%")
        guard let amount = Double(decimal: number.dropLast(isRelative ? 1 : 0)), amount >= 0 else {
            throw InputError("a tolerance is like 10%, target_ms=20 or target_ms.p95=10%, not \(quoted(text))")
        }
        self.amount = isRelative ? amount / 100 : amount
        // Counts of lost and stale traces loosen only when they are named.
        figures = Figure.all.filter { figure in
            figure.name == selector || (figure.metric != nil && figure.statistic.rawValue == selector)
                || (!figure.isCount && (selector.isEmpty || figure.metric?.rawValue == selector))
        }
        if figures.isEmpty { throw .unknown("figure", selector, among: Metric.names + Figure.all.map(\.name)) }
    }

    /// The highest value that passes: within either the relative or the absolute tolerance. If any of `tolerances` is
    /// for this figure, they replace its defaults, and a later one replaces an earlier one of its kind.
    static func ceiling(for figure: Figure, baseline: Double, given tolerances: [Tolerance]) -> Double {
        let own = tolerances.filter { $0.figures.contains(figure) }
        guard !own.isEmpty || figure.isCount else {
            return baseline + max(baseline * 0.05, figure.metric?.rawValue.hasSuffix("_ms") == true ? 5 : 0.05)
        }
        return baseline
            + max(baseline * (own.last(where: \.isRelative)?.amount ?? 0), own.last { !$0.isRelative }?.amount ?? 0)
    }
}
