import IMEPolicy

/// One search, ready to be replayed under any policy without a catalog or ICU.
package final class SingleSearch: PolicyHost {
    private var typing: Typing
    private var texts = QueryTable()
    private let moments: [Moment]
    private let narrowing: Narrowing<String>?

    package init(
        id: String = "", target: String? = nil, moments: [Moment],
        narrowing: Narrowing<String>? = nil
    ) {
        typing = Typing(id: id, target: target, eventTimes: moments.map(\.time))
        for moment in moments { typing.add(moment, texts: &texts) }
        self.moments = moments
        self.narrowing = narrowing
    }

    /// `answer` gives a request's latency and its rows; nil rows are a failure.
    package func replay(
        _ policy: Policy, visibleRows: Int = 10, answer: @escaping (SearchRequest) -> (latency: Double, rows: [String]?)
    ) throws(InputError) -> Observation {
        var seen = Observation(typing: typing)
        var replayer = Replayer(policy, visibleRows: visibleRows)
        var fetched = [Query: [String]]()
        var shown = [[String]]()
        let outcomes = Outcomes { [self] query in
            let (latency, rows) = answer(texts[query])
            fetched[query] = rows ?? fetched[query]
            return Outcome(
                latency: latency, rowCount: Int32(clamping: rows?.count ?? 0), failures: rows == nil ? .max : 0)
        } shown: { [self] query, source, limit in
            var rows = Array(fetched[source]?.prefix(limit) ?? [])
            if query != source, let narrowing { rows = narrowing.narrow(rows, texts[query]) }
            shown.append(Array(rows.prefix(visibleRows)))
            let targetRow = typing.target.flatMap(rows.firstIndex).map(Int32.init)
            return Outcome(latency: 0, rowCount: Int32(rows.count), targetRow: targetRow)
        }
        try replayer.replay(typing.edits, into: &seen.exchange, host: self, outcomes: outcomes)
        seen.details = Observation.Details(texts: texts.requests, rows: shown, moments: moments)
        return seen
    }

    package var canNarrow: Bool { narrowing != nil }

    package func covers(_ wide: Query, _ narrow: Query) -> Bool {
        narrowing?.covers(texts[wide], texts[narrow]) ?? false
    }
    package func request(for query: Query) -> SearchRequest { texts[query] }
    package func query(for request: SearchRequest) -> Query { texts.query(for: request) }
}
