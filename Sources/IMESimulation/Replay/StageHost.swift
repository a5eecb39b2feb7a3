import IMECore
import IMEMeasurement
import IMEPolicy
import IMETrace

/// The stage as a session sees it during one search.
final class StageHost: PolicyHost {
    private let stage: Stage
    private var search: PreparedCorpus.Search
    /// By `Query.id`.
    private var outcomes: [Outcome]
    /// Texts that a policy made up. They are numbered after the field's.
    private var madeUp: [SearchRequest] = []

    init(_ stage: Stage, search: PreparedCorpus.Search, outcomes: [Outcome]) {
        (self.stage, self.search, self.outcomes) = (stage, search, outcomes)
    }

    func begin(_ search: PreparedCorpus.Search, outcomes: [Outcome]) {
        (self.search, self.outcomes, madeUp) = (search, outcomes, [])
    }

    func outcome(of query: Query) -> Outcome { outcomes[Int(query.id)] }

    func key(for query: Query) -> AnswerBook.Key { key(at: Int(query.id)) }

    func details(of seen: Observation, moments: [Moment]) -> Observation.Details {
        let rows = seen.screens.map {
            Array(stage.book[key(for: $0.text)]?.answer.names.prefix(Int($0.rowCount)) ?? [])
        }
        return Observation.Details(texts: outcomes.indices.map(request), rows: rows, moments: moments)
    }

    var canNarrow: Bool { stage.backend.index != nil }

    func covers(_ wide: Query, _ narrow: Query) -> Bool {
        stage.backend.index?.covers(request(for: wide), request(for: narrow)) ?? false
    }

    func request(for query: Query) -> SearchRequest { request(at: Int(query.id)) }

    func query(for wanted: SearchRequest) -> Query {
        if wanted.isEmpty { return .empty }
        if let known = outcomes.indices.last(where: { request(at: $0) == wanted }) {
            return Query(wanted, id: Int32(known))
        }
        madeUp.append(wanted)
        outcomes.append(stage.outcome(of: .other(wanted), in: search.typing))
        return Query(wanted, id: Int32(outcomes.count - 1))
    }

    private func key(at id: Int) -> AnswerBook.Key {
        let listed = search.requestIndices
        return id < listed.count ? .listed(listed[id]) : .other(madeUp[id - listed.count])
    }

    private func request(at id: Int) -> SearchRequest { stage.book.request(for: key(at: id)) }
}
