import IMEMeasurement

/// Whose time and queries are counted. Real people lie between the two.
package enum Typist: String, CaseIterable, Sendable {
    /// Types every search to its end, and has the target the instant that it shows.
    case finishing = "target"
    /// Watches the screen, and stops on noticing the target.
    case watching = "pick"

    package var time: Metric { self == .finishing ? .target : .pick }
    package var queries: Metric { self == .finishing ? .queries : .queriesToPick }
    package var other: Typist { self == .finishing ? .watching : .finishing }

    package func medianTime(of run: Run) -> Double? { run.summary[time].p50 }
    package func meanQueries(of run: Run) -> Double { run.summary[queries].mean ?? 0 }
}
