import IMECore
import IMEPolicy
import IMETrace

/// One search, ready to be replayed under any policy without a catalog or ICU.
package final class SingleSearch: PolicyHost {
    private var typing: Typing
    private var texts = QueryTable()
    private let moments: [Moment]
    private let covering: ((SearchRequest, SearchRequest) -> Bool)?

    /// `covers` lets a policy narrow, as in `Narrowing`.
    package init(
        id: String = "", target: String? = nil, moments: [Moment],
        covers: ((SearchRequest, SearchRequest) -> Bool)? = nil
    ) {
        typing = Typing(id: id, target: target, eventTimes: moments.map(\.time))
        for moment in moments { typing.add(moment, texts: &texts) }
        self.moments = moments
        covering = covers
    }

    /// `answer` gives a request's latency and its rows; nil rows are a failure.
    package func replay(
        _ policy: Policy, visibleRows: Int = 10, answer: @escaping (SearchRequest) -> (latency: Double, rows: [String]?)
    ) throws(InputError) -> Observation {
        var (seen, replayer) = (Observation(typing: typing), Replayer(policy, visibleRows: visibleRows))
        var names: [Query: [String]] = [:]
        let outcomes = Outcomes(unlisted: { [self] query in
            guard query != .empty else { return Outcome(latency: 0) }
            let (latency, rows) = answer(texts[query])
            names[query] = rows
            return Outcome(
                latency: latency, rowCount: Int32(clamping: rows?.count ?? 0),
                targetRow: typing.target.flatMap { rows?.firstIndex(of: $0) }.map(Int32.init),
                failures: rows == nil ? .max : 0)
        })
        try replayer.replay(typing.edits, into: &seen.exchange, host: self, outcomes: outcomes)
        let rows = seen.screens.map { Array(names[$0.text]?.prefix(Int($0.rowCount)) ?? []) }
        seen.details = Observation.Details(texts: texts.requests, rows: rows, moments: moments)
        return seen
    }

    package var canNarrow: Bool { covering != nil }

    package func covers(_ wide: Query, _ narrow: Query) -> Bool { covering?(texts[wide], texts[narrow]) ?? false }
    package func request(for query: Query) -> SearchRequest { texts[query] }
    package func query(for request: SearchRequest) -> Query { texts.query(for: request) }
}
