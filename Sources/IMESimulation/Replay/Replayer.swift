import IMECore
import IMEPolicy

/// What asking one of a trace's queries leads to.
struct Outcome: Sendable {
    var latency = 0.0
    var rowCount: Int32 = 0
    var showsTarget = false
    var failed = false
}

/// Plays traces against a policy in virtual time, and measures what the screen showed.
///
/// At one instant, edits come first, then timers, then answers in the order asked. Its buffers are reused from one
/// trace to the next.
struct Replayer {
    /// Kept only when asked for: each query sent, and each answer shown.
    struct Log {
        var sent: [(time: Double, query: Query)] = []
        var shown: [(time: Double, query: Query)] = []
    }

    /// Times closer than this are one instant: in floating point, 32.16 + 300 falls just short of 332.16.
    static var sameInstant: Double { 0.0004 }

    private let corpus: PreparedCorpus
    private let outcomes: [Outcome]
    private let pageSize: Int32
    private var flights: [(due: Double, ask: Ask)] = []
    private var firstQuery = 0
    private(set) var meter: Meter
    var log: Log?

    init(corpus: PreparedCorpus, outcomes: [Outcome], pageSize: Int) {
        self.corpus = corpus
        self.outcomes = outcomes
        meter = Meter(traces: corpus.spans.count, changes: corpus.spans.reduce(0) { $0 + $1.edits.count })
        self.pageSize = Int32(pageSize)
    }

    mutating func replay(_ span: PreparedCorpus.Span, with session: consuming some PolicySession) {
        var (nextEdit, nextAnswer) = (span.edits.lowerBound, 0)
        var text = Query.empty
        var timerTime = session.deadline
        flights.removeAll(keepingCapacity: true)
        firstQuery = span.queries.lowerBound
        meter.start(at: span.start, queryCount: span.queries.count)
        while true {
            let editTime = nextEdit < span.edits.upperBound ? corpus.edits[nextEdit].time : .infinity
            let answerTime = nextAnswer < flights.count ? flights[nextAnswer].due : .infinity
            let soonest = min(editTime, timerTime, answerTime) + Self.sameInstant
            let now = editTime <= soonest ? editTime : timerTime <= soonest ? timerTime : answerTime
            let reaction: Reaction
            if now == .infinity {
                return meter.finish(lastText: text, eventTimes: corpus.eventTimes[span.events])
            } else if now == editTime {
                let field = corpus.edits[nextEdit].field
                nextEdit += 1
                if field.text != text { meter.textChanged(to: field.text, at: now) }
                text = field.text
                reaction = session.edited(field, at: now)
            } else if now == timerTime {
                reaction = session.timerFired(at: now)
            } else {
                let ask = flights[nextAnswer].ask
                nextAnswer += 1
                let outcome = outcome(of: ask.query)
                reaction = session.answered(
                    ask, outcome.failed ? .failed : outcome.rowCount < pageSize ? .complete : .partial)
            }
            timerTime = session.deadline
            if let query = reaction.show {
                // A narrowed answer equals the backend's, which a property test holds, so the backend's stands in.
                meter.screenChanged(to: query, outcome(of: query), at: now)
                session.screenChanged(hasRows: outcome(of: query).rowCount > 0)
                log?.shown.append((now, query))
            }
            if let ask = reaction.send { send(ask, at: now) }
        }
    }

    @inline(__always)
    private func outcome(of query: Query) -> Outcome { outcomes[firstQuery + Int(query.id)] }

    @inline(__always)
    private mutating func send(_ ask: Ask, at now: Double) {
        let outcome = outcome(of: ask.query)
        let due = now + outcome.latency
        if flights.last?.due ?? 0 <= due {
            flights.append((due, ask))
        } else {
            flights.insert((due, ask), at: flights.partitionPoint { $0.due > due })
        }
        meter.querySent(failed: outcome.failed)
        log?.sent.append((now, ask.query))
    }
}
