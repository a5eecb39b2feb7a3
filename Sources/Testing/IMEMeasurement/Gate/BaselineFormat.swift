import IMEMatching
import IMEPolicy
import IMESupport

/// Version 2 adds `traces` to each run: for each id, a list of the values that `trace_columns` names.
enum BaselineFormat {
    private static let version = 2
    /// Every version has stored these, so a summary that lacks one is damaged and not merely old.
    private static let firstMetrics: [Metric] = [
        .queries, .firstResult, .target, .targetStays, .keysToTarget, .response, .blanks,
    ]

    static func json(of entries: [Baseline.Entry]) -> JSON {
        let runs = entries.map { entry -> JSON in
            let traces = entry.traces.map { trace in
                let values = Metric.allCases.map {
                    $0 == .response ? .array(trace.responses.map { JSON($0) }) : JSON(trace[$0])
                }
                return (key: trace.id, value: JSON.array(values + [.bool(trace.endsStale)]))
            }
            return [
                "policy": .string(entry.policy), "matcher": .string(entry.matcher), "summary": entry.summary.json,
                "traces": traces.isEmpty ? .null : .object(traces),
            ]
        }
        let columns = (Metric.names + ["ends_stale"]).map(JSON.string)
        return ["version": JSON(version), "trace_columns": .array(columns), "runs": .array(runs)]
    }

    static func entries(in json: JSON) throws -> [Baseline.Entry] {
        try json.checkVersion(upTo: version)
        guard let runs = json["runs"]?.array, !runs.isEmpty else {
            throw InputError("this is not a baseline: it has no \"runs\"")
        }
        // `bench --json` is a version 1 baseline too. Its "traces" is a list, which has no members and so is skipped.
        let columns = json["trace_columns"]?.array?.map { $0.string ?? "" }
        return try runs.map { run in
            Baseline.Entry(
                policy: try run.requiredText("policy"), matcher: try run.requiredText("matcher"),
                summary: try summary(in: run["summary"] ?? [:]),
                traces: try (run["traces"]?.members ?? []).map { try trace($0.key, $0.value, columns: columns) })
        }
    }

    private static func summary(in json: JSON) throws -> Summary {
        var statistics: [Metric: Statistics] = [:]
        for metric in Metric.allCases {
            guard let stored = json[metric.rawValue] else {
                if firstMetrics.contains(metric) { throw InputError("a run's summary lacks \"\(metric.rawValue)\"") }
                continue
            }
            let values = try ["mean", "p50", "p95"].map { stored[$0] == nil ? nil : try stored.requiredNumber($0) }
            statistics[metric] = Statistics(
                mean: values[0], p50: values[1], p95: values[2], missing: try count("missing", in: stored))
        }
        return Summary(
            traceCount: try count("trace_count", in: json), endsStale: try count("ends_stale", in: json),
            failedQueries: 0, statistics: statistics)
    }

    private static func trace(_ id: String, _ json: JSON, columns: [String]?) throws -> TraceResult {
        guard let columns, let cells = json.array, cells.count == columns.count else {
            throw InputError("the trace \(quoted(id)) needs a value for each of \"trace_columns\"")
        }
        func number(_ cell: JSON) throws -> Double? {
            if case .null = cell { return nil }
            guard let value = cell.number, value >= 0 else {
                throw InputError("the trace \(quoted(id)) has \(quoted(cell.text)) where a time or a count should be")
            }
            return value
        }
        var values = [Metric: Double]()
        var responses = [Double?]()
        for (name, cell) in zip(columns, cells) {
            guard let metric = Metric(rawValue: name) else { continue }
            if metric == .response {
                responses = try (cell.array ?? [cell]).map(number)
            } else {
                values[metric] = try number(cell)
            }
        }
        values[.response] = responses.contains(nil) ? nil : responses.compactMap { $0 }.max() ?? 0
        return TraceResult(
            id: id.nfc, target: nil, values: Metric.allCases.map { values[$0] }, responses: responses,
            endsStale: columns.firstIndex(of: "ends_stale").flatMap { cells[$0].bool } ?? false, failedQueries: 0)
    }

    private static func count(_ key: String, in json: JSON) throws -> Int {
        guard let count = Int(exactly: try json.requiredNumber(key)), count >= 0 else {
            throw InputError("\"\(key)\" must be a count")
        }
        return count
    }
}
