import IMECore
import IMECorpus
import IMEPolicy
import IMEThreads
import IMETrace

/// A corpus typed once and reduced to numbers, laid out flat so that a sweep streams through it.
struct PreparedCorpus: Sendable {
    struct Edit: Sendable {
        var time: Double
        /// Its queries are numbered within the trace.
        let field: FieldReading
    }

    /// One trace's share of the flat arrays.
    struct Span: Sendable {
        /// Where the trace stands in the corpus.
        let trace: Int
        /// When the user first changed anything, which times count from.
        let start: Double
        let edits: Range<Int>
        let events: Range<Int>
        let queries: Range<Int>
    }

    private struct Played: Sendable {
        var start: Double?
        var edits: [Edit] = []
        var requests: [SearchRequest] = []
        var plans: [[PlannedAsk]] = []
    }

    private(set) var spans: [Span] = []
    private(set) var edits: [Edit] = []
    private(set) var eventTimes: [Double] = []
    /// For each trace's queries, their places in `requests`.
    private(set) var requestIndices: [Int32] = []
    /// For each trace, each custom policy's asks.
    private(set) var plans: [[[PlannedAsk]]] = []
    private var table = QueryTable()

    /// Every distinct request in the corpus.
    var requests: [SearchRequest] { table.requests }

    init(_ simulation: Simulation, custom: [any CustomPolicy], onTraceTyped: @Sendable () -> Void) throws {
        let traces = simulation.corpus.traces
        let textBytes = Locked(0)
        // A round at a time, so that only a few traces' strings are held before they are shared.
        for round in traces.batches(of: simulation.typing.batchSize).batches(of: 64) {
            let played = try round.parallelMap { batch in
                let player = simulation.makePlayer()
                return try batch.map { trace in
                    defer { onTraceTyped() }
                    return try Self.play(trace, with: player, custom: custom, textBytes: textBytes)
                }
            }
            for one in played.joined() { append(one, eventTimes: traces[spans.count].events.map(\.time)) }
        }
    }

    /// Some of the traces, typed `slowdown` times as slowly.
    func selecting(_ traces: [Int], slowdown: Double = 1) -> PreparedCorpus {
        var corpus = self
        corpus.spans = traces.map { spans[$0] }
        guard slowdown != 1 else { return corpus }
        (corpus.edits, corpus.eventTimes) = ([], [])
        corpus.spans = corpus.spans.map { span in
            let start = span.start
            return Span(
                trace: span.trace, start: 0,
                edits: corpus.edits.extend(
                    edits[span.edits].map { Edit(time: ($0.time - start) * slowdown, field: $0.field) }),
                events: corpus.eventTimes.extend(eventTimes[span.events].map { ($0 - start) * slowdown }),
                queries: span.queries)
        }
        return corpus
    }

    private mutating func append(_ played: Played, eventTimes times: [Double]) {
        let indices = [0] + played.requests.dropFirst().map { table.number(of: $0) }
        spans.append(
            Span(
                trace: spans.count, start: played.start ?? 0, edits: edits.extend(played.edits),
                events: eventTimes.extend(times),
                queries: requestIndices.extend(indices)))
        plans.append(played.plans)
    }

    private static func play(
        _ trace: Trace, with player: TracePlayer, custom: [any CustomPolicy], textBytes: Locked<Int>
    ) throws -> Played {
        var (played, queries, planners) = (Played(), QueryTable(), custom.map(AskPlanner.init))
        var counted = 0
        func countText() throws {
            try Limit.corpusText.check(
                textBytes.add(queries.requests[counted...].reduce(0) { $0 + $1.text.utf8.count }))
            counted = queries.requests.count
        }
        try player.play(trace) { moment in
            if queries.requests.count - counted > 1000 { try countText() }
            if played.start == nil && !moment.isBlank { played.start = moment.time }
            var field = queries.read(moment.searchedField, tokens: moment.searchedTokens, scope: moment.scope)
            field.reachesShouldChange = moment.reachesShouldChange
            guard field.isEdit(after: played.edits.last?.field ?? .empty) else { return }
            played.edits.append(Edit(time: moment.time, field: field))
            for index in planners.indices { try planners[index].edited(moment, queries: &queries) }
        }
        for index in planners.indices { try planners[index].fireTimers(before: .infinity, queries: &queries) }
        try trace.locating(countText)
        (played.requests, played.plans) = (queries.requests, planners.map(\.asks))
        return played
    }
}

extension Array {
    /// Appends, and returns where the new elements are.
    fileprivate mutating func extend(_ elements: [Element]) -> Range<Int> {
        self += elements
        return count - elements.count..<count
    }
}
