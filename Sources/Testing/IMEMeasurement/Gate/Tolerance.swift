import IMEPolicy

/// How much worse figures may get: `10%`, `target_ms=20`, `target_ms.p95=10%` or `p95=10%`.
struct Tolerance: Sendable {
    private let figures: [Figure]
    private let amount: Double
    private let isRelative: Bool

    /// A metric that no tolerance names takes the tolerance of the metric that it moves with.
    private static let movesWith: [Metric: Metric] = [
        .pick: .target, .queriesToPick: .queries, .rowsFetched: .queries, .empty: .firstResult,
    ]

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
        var own = tolerances.filter { $0.figures.contains(figure) }
        if own.isEmpty, let related = figure.metric.flatMap({ movesWith[$0] }) {
            own = tolerances.filter { $0.figures.contains(Figure(metric: related, statistic: figure.statistic)) }
        }
        if own.isEmpty && !figure.isCount {
            return baseline + max(baseline * 0.05, figure.metric?.isTime == true ? 5 : 0.05)
        }
        let relative = own.last(where: \.isRelative)?.amount ?? 0
        let absolute = own.last { !$0.isRelative }?.amount ?? 0
        return baseline + max(baseline * relative, absolute)
    }
}
