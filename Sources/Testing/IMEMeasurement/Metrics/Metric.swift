import IMEPolicy
import IMESupport

/// What is measured for each trace. Times are milliseconds from the first edit.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum Metric: String, CaseIterable, Sendable {
    /// Requests sent.
    case queries
    /// Until the screen first has a row.
    case firstResult = "first_result_ms"
    /// Until the target is first on screen.
    case target = "target_ms"
    /// Until the target is on screen and stays to the end.
    case targetStays = "target_stays_ms"
    /// Events up to and including the instant of `target`.
    case keysToTarget = "keys_to_target"
    /// The wait after each change, pooled over all traces.
    case response = "response_ms"
    /// Times that an answer without rows replaced one with rows.
    case blanks
    /// Until a typist who watches the screen notices the target.
    case pick = "pick_ms"
    /// Requests up to and including the instant of `pick`; all of them if it never comes.
    case queriesToPick = "queries_to_pick"
    /// Time between the first and last edits in which the field has text and the screen has no row.
    case empty = "empty_ms"
    /// Rows in all answers.
    case rowsFetched = "rows_fetched"
}

extension Metric {
    /// Nil where it never happens. Each metric has a file of its own; `response` gives the slowest wait here.
    package func value(in seen: borrowing Observation, attention: Attention) -> Double? {
        switch self {
        case .queries: Double(seen.requests.count)
        case .firstResult: seen.timeToFirstResult
        case .target: seen.timeToTarget
        case .targetStays: seen.timeUntilTargetStays
        case .keysToTarget: seen.keysToTarget.map(Double.init)
        case .response: seen.slowestResponse
        case .blanks: Double(seen.blanks)
        case .pick: seen.timeToPick(attention)
        case .queriesToPick: Double(seen.queriesToPick(attention))
        case .empty: seen.timeWithoutRows
        case .rowsFetched: Double(seen.rowsFetched)
        }
    }

    package var isTime: Bool { rawValue.hasSuffix("_ms") }

    /// Whether it can only happen in a trace that has a target.
    package var needsTarget: Bool { [.target, .targetStays, .keysToTarget, .pick].contains(self) }
}
