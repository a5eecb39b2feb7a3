import IMECore
import IMEPolicy

/// What asking for one text leads to.
package struct Outcome: Sendable {
    /// Before any cost per row.
    package var latency: Double
    /// How many rows match, counted at least as far as any policy fetches.
    package var rowCount: Int32
    /// How many rows stand above the target, if it is among the visible ones.
    package var targetRow: Int32?
    /// How many asks for it fail, in one search, before one is answered.
    package var failures: Int32
    /// False if the backend may have left out rows, however few it gave.
    package var isExhaustive: Bool

    package init(
        latency: Double, rowCount: Int32 = 0, targetRow: Int32? = nil, failures: Int32 = 0, isExhaustive: Bool = true
    ) {
        (self.latency, self.rowCount, self.targetRow) = (latency, rowCount, targetRow)
        (self.failures, self.isExhaustive) = (failures, isExhaustive)
    }
}

/// Plays a search against a policy in virtual time.
///
/// At one instant, edits come first, then timers, then answers in the order asked. Its buffers are reused from one
/// search to the next.
package struct Replayer {
    private struct Flight {
        let due: Double
        let ask: Ask
        let answer: AnswerKind
    }

    private let policy: Policy
    private let latencyPerRow: Double
    /// The most rows that an answer holds, and that the screen does.
    private let fetched: Int32
    private let shown: Int32
    private var flights: [Flight] = []

    package init(_ policy: Policy, visibleRows: Int, latencyPerRow: Double = 0) {
        self.policy = policy
        self.latencyPerRow = latencyPerRow
        fetched = Int32(clamping: policy.plan.page ?? visibleRows)
        shown = min(fetched, Int32(clamping: visibleRows))
    }

    /// Replaces the observation's requests and screens with what this policy makes of its typing.
    ///
    /// A narrowed answer is taken to equal the backend's.
    package mutating func replay(
        _ seen: inout Observation, host: any PolicyHost, outcome: (Query) -> Outcome
    ) throws(InputError) {
        try replay(&seen, host: host, outcome: outcome) { query, _, _ in outcome(query) }
    }

    /// `rows` gives what is shown for a query, out of the rows fetched for its source.
    package mutating func replay(
        _ seen: inout Observation, host: any PolicyHost, outcome: (Query) -> Outcome,
        rows: (Query, _ source: Query, _ fetched: Int) -> Outcome
    ) throws(InputError) {
        seen.requests.removeAll(keepingCapacity: true)
        seen.screens.removeAll(keepingCapacity: true)
        flights.removeAll(keepingCapacity: true)
        try replay(policy.plan, &seen, host: host, outcome: outcome, rows: rows)
    }

    private mutating func replay(
        _ plan: some PolicyPlan, _ seen: inout Observation, host: any PolicyHost, outcome: (Query) -> Outcome,
        rows: (Query, Query, Int) -> Outcome
    ) throws(InputError) {
        var session = plan.makeSession(for: host)
        let edits = seen.typing.edits
        var (nextEdit, nextAnswer, firings) = (0, 0, 0)
        while true {
            let editTime = nextEdit < edits.count ? edits[nextEdit].time : .infinity
            let timerTime = session.deadline ?? .infinity
            let answerTime = nextAnswer < flights.count ? flights[nextAnswer].due : .infinity
            let soonest = min(editTime, timerTime, answerTime) + Observation.sameInstant
            guard soonest < .infinity else { return }
            let (now, reaction): (Double, Reaction)
            if editTime <= soonest {
                (now, reaction) = (editTime, session.edited(edits[nextEdit].field, at: editTime))
                nextEdit += 1
            } else if timerTime <= soonest {
                (now, reaction) = (timerTime, session.timerFired(at: timerTime))
                firings += 1
            } else {
                let flight = flights[nextAnswer]
                (now, reaction) = (answerTime, session.answered(flight.ask, flight.answer, at: answerTime))
                nextAnswer += 1
            }
            if let (query, source) = reaction.show {
                let screen = screen(for: query, rows(query, source, Int(fetched)), editCount: nextEdit, at: now)
                seen.screens.append(screen)
                session.screenChanged(hasRows: screen.rowCount > 0)
            }
            if let ask = reaction.send { send(ask, outcome(ask.query), at: now, into: &seen.requests) }
            if firings + nextAnswer > Self.mostSteps {
                throw InputError(
                    "the policy \(quoted(policy.description)) never lets its timer stop, or never stops asking")
            }
        }
    }

    /// Several times what the longest trace can cause under a policy that stops.
    private static var mostSteps: Int { 1_000_000 }

    private func screen(for query: Query, _ outcome: Outcome, editCount: Int, at now: Double) -> Observation.Screen {
        Observation.Screen(
            time: now, editCount: Int32(editCount), text: query, rowCount: min(outcome.rowCount, shown),
            targetRow: outcome.targetRow.flatMap { $0 < shown ? $0 : nil })
    }

    private mutating func send(_ ask: Ask, _ outcome: Outcome, at now: Double, into sent: inout [Observation.Request]) {
        let fails = outcome.failures > 0 && sent.count { $0.text == ask.query } < outcome.failures
        let rowCount = fails ? 0 : min(outcome.rowCount, fetched)
        let flight = Flight(
            due: now + outcome.latency + latencyPerRow * Double(rowCount), ask: ask,
            answer: fails ? .failed : .rows(count: rowCount, areAll: outcome.isExhaustive && rowCount < fetched))
        if flights.last?.due ?? 0 <= flight.due {
            flights.append(flight)
        } else {
            flights.insert(flight, at: flights.partitionPoint { $0.due > flight.due })
        }
        sent.append(Observation.Request(time: now, text: ask.query, rowCount: rowCount, failed: fails))
    }
}
