import IMESupport

extension Run {
    package var identityJSON: JSON { ["policy": .string(policy), "matcher": .string(matcher)] }

    /// As `bench --json` lists it. `perTrace` needs the run's observations.
    package func json(perTrace: Bool, adding extra: JSON = [:]) -> JSON {
        let json = identityJSON.adding(["summary": summary.json]).adding(extra)
        return perTrace ? json.adding(["traces": .array(zip(traces, observations).map(Self.json))]) : json
    }

    private static func json(of trace: TraceResult, seen: Observation) -> JSON {
        let measured = Metric.allCases.map { metric -> (String, JSON) in
            (metric.rawValue, metric == .response ? .array(trace.responses.map { JSON($0) }) : JSON(trace[metric]))
        }
        let sent = seen.sent.map { time, request -> JSON in
            let filter: JSON = ["tokens": .array(request.tokens.map(\.json)), "scope": request.scope?.json ?? .null]
            return .array([.number(time), .string(request.text)] + (request.hasFilter ? [filter] : []))
        }
        return JSON.object([("id", .string(trace.id)), ("target", JSON(trace.target))] + measured).adding([
            "ends_stale": .bool(trace.endsStale), "failed_queries": JSON(trace.failedQueries), "sent": .array(sent),
        ])
    }
}
