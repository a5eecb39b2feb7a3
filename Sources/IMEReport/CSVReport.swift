import IMECore
import IMELayout
import IMEMeasurement
import IMESimulation
import IMEUnicode

extension Report {
    /// A row for each run, or for each trace of each run.
    package func csv(perTrace: Bool) -> String {
        (perTrace ? traceRows : summaryRows).map { $0.joined(separator: ",") + "\n" }.joined()
    }

    private var summaryRows: [[String]] {
        let header =
            ["policy", "matcher", "trace_count"] + Figure.all.map(\.name) + ["failed_queries"]
            + (sweep == nil ? [] : ["frontier"])
        return [header]
            + runs.enumerated().map { index, run in
                let figures = Figure.all.map { $0.value(in: run.summary)?.plain ?? "" }
                return [run.policy.csvCell, run.matcher, String(run.summary.traceCount)] + figures + [
                    String(run.summary.failedQueries)
                ]
                    + (sweep.map { [String($0.frontier[index])] } ?? [])
            }
    }

    private var traceRows: [[String]] {
        let names = Metric.allCases.map { $0 == .response ? "slowest_response_ms" : $0.rawValue }
        return [["policy", "matcher", "id"] + names + ["ends_stale", "failed_queries"]]
            + runs.flatMap { run in
                run.traces.map { id, _, metrics in
                    let values = Metric.allCases.map { metrics[$0].isNaN ? "" : metrics[$0].plain }
                    return [run.policy.csvCell, run.matcher, id.csvCell] + values + [
                        String(metrics.endsStale), String(metrics.failedQueries),
                    ]
                }
            }
    }
}

extension String {
    /// Always quoted. An apostrophe goes before whatever a spreadsheet would run as a formula.
    var csvCell: String {
        let text = printable
        let isFormula = text.trimmed.halfWidthASCII.unicodeScalars.first.map("=+-@".unicodeScalars.contains) ?? false
        return "\"" + (isFormula ? "'" : "") + text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined()
            + "\""
    }
}
