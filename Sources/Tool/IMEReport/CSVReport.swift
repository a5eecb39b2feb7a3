import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

extension Report {
    /// A row for each run, or for each trace of each run.
    package func csv(perTrace: Bool) -> String {
        (perTrace ? traceRows : summaryRows).map { $0.joined(separator: ",") + "\n" }.joined()
    }

    // New columns go at the end, for programs that read by position.
    private static let firstMetrics = Array(Metric.allCases.prefix { $0 != .pick })
    private static let laterMetrics = Array(Metric.allCases.dropFirst(firstMetrics.count))
    // A trace's "target" column was released right after these, so any newer metric must follow it.
    private static let metricsBeforeTarget: [Metric] = [.pick, .queriesToPick, .empty, .rowsFetched]
    private static let metricsAfterTarget = laterMetrics.filter { !metricsBeforeTarget.contains($0) }

    private var summaryRows: [[String]] {
        let later = Figure.all.filter { $0.metric.map(Self.laterMetrics.contains) ?? false }
        let first = Figure.all.filter { !later.contains($0) }
        let header =
            ["policy", "matcher", "trace_count"] + first.map(\.name) + ["failed_queries"]
            + (sweep == nil ? [] : ["frontier"]) + later.map(\.name)
        return [header]
            + listedRuns.enumerated().map { index, run in
                func cells(_ figures: [Figure]) -> [String] { figures.map { $0.value(in: run.summary)?.plain ?? "" } }
                let start = [run.policy.csvCell, run.matcher, String(run.summary.traceCount)] + cells(first)
                let frontier = sweep.map { [String($0.frontier[index])] } ?? []
                return start + [String(run.summary.failedQueries)] + frontier + cells(later)
            }
    }

    private var traceRows: [[String]] {
        let first = Self.firstMetrics.map { $0 == .response ? "slowest_response_ms" : $0.rawValue }
        let header: [[String]] = [
            ["policy", "matcher", "id"], first, ["ends_stale", "failed_queries"],
            Self.metricsBeforeTarget.map(\.rawValue), ["target"], Self.metricsAfterTarget.map(\.rawValue),
        ]
        func row(_ trace: TraceResult, of run: Run) -> [[String]] {
            func cells(_ metrics: [Metric]) -> [String] { metrics.map { trace[$0]?.plain ?? "" } }
            return [
                [run.policy.csvCell, run.matcher, trace.id.csvCell], cells(Self.firstMetrics),
                [String(trace.endsStale), String(trace.failedQueries)], cells(Self.metricsBeforeTarget),
                [(trace.target ?? "").csvCell], cells(Self.metricsAfterTarget),
            ]
        }
        return ([header] + listedRuns.flatMap { run in run.traces.map { row($0, of: run) } }).map { Array($0.joined()) }
    }
}
