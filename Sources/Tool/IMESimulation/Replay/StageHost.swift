import IMEMeasurement
import IMEPolicy

/// The stage as a session sees it during one search.
final class StageHost: PolicyHost {
    private let stage: Stage
    private let isService: Bool
    private var search: PreparedCorpus.Search
    /// By `Query.id`.
    private var outcomes: [Outcome]
    /// Texts that a policy made up. They are numbered after the field's.
    private var madeUp: [SearchRequest] = []
    /// The names on each screen of this search's replays, where the client works them out.
    private var matchedScreens: [[String]] = []

    init(_ stage: Stage, search: PreparedCorpus.Search, outcomes: [Outcome]) {
        self.stage = stage
        self.search = search
        self.outcomes = outcomes
        isService = stage.backend.index == nil
    }

    /// Moves on to a search, and returns what its replays know. A catalog's own answer stands in for a narrowed one,
    /// which a property test holds equal. A service's rows are matched and narrowed as its client would.
    func begin(_ search: PreparedCorpus.Search, outcomes listed: [Outcome]) -> Outcomes {
        self.search = search
        outcomes = listed
        madeUp = []
        matchedScreens = []
        return Outcomes(listed: listed, unlisted: { self.outcomes[Int($0.id)] }, shown: isService ? match : nil)
    }

    private func match(_ query: Query, from source: Query, fetched: Int) -> Outcome {
        let names = stage.book.names(for: request(for: query).text, from: key(for: source), fetching: fetched)
        matchedScreens.append(names)
        return Outcome(
            latency: 0, rowCount: Int32(clamping: names.count),
            targetRow: stage.targetRow(of: search.typing, among: names))
    }

    func key(for query: Query) -> AnswerBook.Key { key(at: Int(query.id)) }

    func details(of seen: Observation, moments: [Moment]) -> Observation.Details {
        let rows = seen.screens.enumerated().map { position, screen in
            let names =
                isService
                ? matchedScreens[matchedScreens.count - seen.screens.count + position]
                : stage.book[key(for: screen.text)]?.answer.names
            return Array(names?.prefix(Int(screen.rowCount)) ?? [])
        }
        return Observation.Details(texts: outcomes.indices.map(request), rows: rows, moments: moments)
    }

    var canNarrow: Bool { stage.backend.canNarrow }

    func covers(_ wide: Query, _ narrow: Query) -> Bool {
        stage.backend.covers(request(for: wide), request(for: narrow))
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
