import IMEPolicy

/// How a run differs from its entry in a baseline.
///
/// Traces are paired by id. Those that lost or found their target are listed, and the figures are over the rest, so
/// that finding a slow search does not look like slowing down, and a gain cannot hide a loss.
package struct Change: Sendable {
    package struct Shift: Sendable {
        package let figure: Figure
        package let old: Double
        /// Nil if it no longer happens at all.
        package let new: Double?
        /// The traces that did the most to raise it.
        let worstTraces: [String]
    }

    private typealias Pair = (old: TraceResult, new: TraceResult)

    /// Every figure that the baseline has.
    package private(set) var shifts: [Shift] = []
    /// Traces that reached their target and no longer do.
    package private(set) var lost: [String] = []
    package private(set) var found: [String] = []
    /// Traces on one side only, which are not compared.
    package private(set) var added = 0
    package private(set) var removed = 0
    /// False if the baseline has no trace of this run's, so that whole summaries were compared.
    package let isPaired: Bool

    init(_ run: Run, from entry: Baseline.Entry) {
        let stored = Dictionary(entry.traces.map { ($0.id, $0) }) { first, _ in first }
        let pairs: [Pair] = run.traces.compactMap { new in stored[new.id].map { ($0, new) } }
        isPaired = !pairs.isEmpty
        guard isPaired else {
            shifts = Figure.all.compactMap { Self.shift(of: $0, from: entry.summary, to: run) }
            return
        }
        lost = pairs.filter { $0.old[.target] != nil && $0.new[.target] == nil }.map(\.new.id)
        found = pairs.filter { $0.old[.target] == nil && $0.new[.target] != nil }.map(\.new.id)
        added = run.traces.count - pairs.count
        removed = stored.count - pairs.count
        let neitherLostNorFound = pairs.filter { ($0.old[.target] == nil) == ($0.new[.target] == nil) }
        let storedFigures = Figure.all.filter { $0.value(in: entry.summary) != nil }
        shifts = storedFigures.compactMap { Self.shift(of: $0, over: neitherLostNorFound) }
    }

    private static func shift(of figure: Figure, from before: Summary, to run: Run) -> Shift? {
        // Counts are compared as shares, so that a corpus may grow.
        let scale = figure.isCount ? Double(run.summary.traceCount) / Double(max(before.traceCount, 1)) : 1
        return figure.value(in: before).map {
            Shift(
                figure: figure, old: $0 * scale, new: figure.value(in: run.summary),
                worstTraces: figure.worstTraces(in: run))
        }
    }

    private static func shift(of figure: Figure, over pairs: [Pair]) -> Shift? {
        guard let metric = figure.metric else {
            return Shift(
                figure: figure, old: Double(pairs.count(where: \.old.endsStale)),
                new: Double(pairs.count(where: \.new.endsStale)),
                worstTraces: pairs.filter { $0.new.endsStale && !$0.old.endsStale }.prefix(3).map(\.new.id))
        }
        let inBoth = pairs.filter { $0.old[metric] != nil && $0.new[metric] != nil }
        func value(of side: (Pair) -> TraceResult) -> Double? {
            let values =
                metric == .response
                ? pairs.flatMap { side($0).responses } : (figure.isCount ? pairs : inBoth).map { side($0)[metric] }
            return figure.value(in: Statistics(possibly: values.map { $0?.tidied }))
        }
        func rise(_ pair: Pair) -> Double { (pair.new[metric] ?? 0) - (pair.old[metric] ?? 0) }
        let worst =
            figure.isCount
            ? pairs.filter { $0.old[metric] != nil && $0.new[metric] == nil }
            : inBoth.filter { rise($0) > 0 }.sorted { rise($0) > rise($1) }
        return value(of: \.old).map {
            Shift(figure: figure, old: $0, new: value(of: \.new), worstTraces: worst.prefix(3).map(\.new.id))
        }
    }
}
