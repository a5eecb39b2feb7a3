import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// A corpus with one backend's answers and latencies: all that a policy is replayed against.
struct Stage: Sendable {
    let simulation: Simulation
    let backend: any Backend
    let book: AnswerBook
    private let corpus: PreparedCorpus
    private let networkSlowdown: Double
    /// For each search, by `Query.id`.
    private var outcomes: [[Outcome]] = []

    init(
        _ simulation: Simulation, backend: any Backend, corpus: PreparedCorpus, book: AnswerBook,
        networkSlowdown: Double
    ) {
        self.simulation = simulation
        self.backend = backend
        self.corpus = corpus
        self.book = book
        self.networkSlowdown = networkSlowdown
        outcomes = corpus.searches.parallelMap { [self] search in
            search.requestIndices.map { outcome(of: .listed($0), in: search.typing) }
        }
    }

    /// `moments` has each search's keys, if they are to be drawn.
    func run(_ policies: [Policy], keeping detail: Run.Detail, moments: [[Moment]]) throws -> [Run] {
        let size = (corpus.searches.count, corpus.editCount)
        var tallies = policies.map { _ in Tally(attention: simulation.attention, keeping: detail, expecting: size) }
        try replay(policies) { policy, search, host, seen in
            if detail >= .history {
                seen.details = host.details(of: seen, moments: moments.isEmpty ? [] : moments[search])
            }
            tallies[policy].add(seen)
        }
        return zip(policies, tallies).map {
            $1.run(policy: $0.description, matcher: backend.name, origin: .replayed($0))
        }
    }

    /// What the policies send that the book cannot answer yet, in the order first sent.
    func requestsLacking(for policies: [Policy]) throws -> [AnswerBook.Key] {
        var lacking = [AnswerBook.Key]()
        var listed = Set<AnswerBook.Key>()
        try replay(policies) { _, _, host, seen in
            var failures: [Query: Int] = [:]
            for request in seen.requests {
                if request.failed { failures[request.text, default: 0] += 1 }
                let key = host.key(for: request.text)
                if book.lacks(key, attempt: failures[request.text] ?? 1), listed.insert(key).inserted {
                    lacking.append(key)
                }
            }
        }
        return lacking
    }

    func outcome(of key: AnswerBook.Key, in typing: Typing) -> Outcome {
        let entry = book[key]
        let answer = entry?.answer
        return Outcome(
            latency: simulation.latency(of: book.request(for: key).text, in: typing.id, answer: answer)
                * networkSlowdown,
            rowCount: Int32(clamping: answer?.count ?? 0), targetRow: targetRow(of: typing, among: answer?.names ?? []),
            failures: answer?.failure != nil ? .max : Int32(entry?.failures ?? 0),
            isExhaustive: answer?.limit == nil || answer?.isUnderLimit == true)
    }

    /// Nil unless the target is among the visible names.
    func targetRow(of typing: Typing, among names: [String]) -> Int32? {
        let target = typing.target.map(ExactText.init)
        return names.prefix(simulation.visibleRows).firstIndex { ExactText($0) == target }.map(Int32.init)
    }

    /// The policies take turns on each search, whose data is then fetched from memory once.
    private func replay(
        _ policies: [Policy], then use: (_ policy: Int, _ search: Int, StageHost, inout Observation) -> Void
    ) throws {
        guard let first = corpus.searches.first else { return }
        let perRow = (simulation.latency?.perRow ?? 0) * networkSlowdown
        var replayers = policies.map { Replayer($0, visibleRows: simulation.visibleRows, latencyPerRow: perRow) }
        var seen = Observation(typing: first.typing)
        let host = StageHost(self, search: first, outcomes: outcomes[0])
        for position in corpus.searches.indices {
            seen.typing = corpus.searches[position].typing
            let edits = seen.typing.edits
            let known = host.begin(corpus.searches[position], outcomes: outcomes[position])
            for index in replayers.indices {
                try replayers[index].replay(edits, into: &seen.exchange, host: host, outcomes: known)
                use(index, position, host, &seen)
            }
        }
    }
}

extension Simulation {
    /// Before any cost per row.
    package func latency(of text: String, in trace: String, answer: Answer? = nil) -> Double {
        (latency ?? unmeasuredLatency).wait(
            for: text, in: trace, seed: seed, table: latencyTable,
            measured: latency == nil ? answer?.measuredLatency : nil)
    }
}
