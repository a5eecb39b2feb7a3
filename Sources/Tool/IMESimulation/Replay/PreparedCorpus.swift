import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy

/// A corpus typed once and reduced to numbers, so that a sweep streams through it.
struct PreparedCorpus: Sendable {
    struct Search: Sendable {
        /// Where the trace stands in the corpus.
        let position: Int
        /// Its queries are numbered within the trace.
        var typing: Typing
        /// For each of those numbers, the request's place in the corpus's `requests`.
        let requestIndices: [Int32]
    }

    private(set) var searches: [Search] = []
    private var table = QueryTable()

    /// Every distinct request in the corpus.
    var requests: [SearchRequest] { table.requests }
    var editCount: Int { searches.reduce(0) { $0 + $1.typing.edits.count } }

    init(_ simulation: Simulation, onTraceTyped: @Sendable () -> Void) throws {
        let textBytes = Locked(0)
        // Most searches hold a few texts that no other does.
        table.reserveCapacity(min(8 * simulation.corpus.count, 1 << 20))
        // A round at a time, so that only a few traces' strings are held before they are shared.
        for round in simulation.corpus.traces.batches(of: simulation.typing.batchSize).batches(of: 64) {
            let played = try round.parallelMap { batch in
                let player = simulation.makePlayer()
                return try batch.map { trace in
                    defer { onTraceTyped() }
                    return try Self.play(trace, with: player, textBytes: textBytes)
                }
            }
            for (typing, requests) in played.joined() {
                let indices = [0] + requests.dropFirst().map { table.number(of: $0) }
                searches.append(Search(position: searches.count, typing: typing, requestIndices: indices))
            }
        }
    }

    /// Some of the traces, typed `slowdown` times as slowly.
    func selecting(_ positions: [Int], slowdown: Double = 1) -> PreparedCorpus {
        var corpus = self
        corpus.searches = positions.map { position in
            var search = searches[position]
            if slowdown != 1 { search.typing = search.typing.slowed(by: slowdown) }
            return search
        }
        return corpus
    }

    private static func play(_ trace: Trace, with player: TracePlayer, textBytes: Locked<Int>) throws
        -> (Typing, [SearchRequest])
    {
        var typing = Typing(trace)
        var texts = QueryTable()
        var counted = 0
        func countText() throws {
            try Limit.corpusText.check(textBytes.add(texts.requests[counted...].reduce(0) { $0 + $1.text.utf8.count }))
            counted = texts.requests.count
        }
        try player.play(trace) { moment in
            if texts.requests.count - counted > 1000 { try countText() }
            typing.add(moment, texts: &texts)
        }
        try trace.locating(countText)
        return (typing, texts.requests)
    }
}
