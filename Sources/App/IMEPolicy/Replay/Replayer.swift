/// Plays a search against a policy in virtual time, as `SearchDriver` does on a clock.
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
    /// The most rows that an answer holds.
    private let fetched: Int32
    /// The most rows that the screen holds.
    private let shown: Int32
    private var flights: [Flight] = []

    package init(_ policy: Policy, visibleRows: Int, latencyPerRow: Double = 0) {
        self.policy = policy
        self.latencyPerRow = latencyPerRow
        fetched = Int32(clamping: policy.plan.page ?? visibleRows)
        shown = min(fetched, Int32(clamping: visibleRows))
    }

    /// Replaces the exchange with what this policy makes of the edits.
    package mutating func replay(
        _ edits: [Edit], into exchange: inout Exchange, host: any PolicyHost, outcomes: Outcomes
    ) throws(InputError) {
        exchange.requests.removeAll(keepingCapacity: true)
        exchange.screens.removeAll(keepingCapacity: true)
        flights.removeAll(keepingCapacity: true)
        guard policy.plan.replay(edits, on: &self, into: &exchange, host: host, outcomes: outcomes) else {
            throw InputError(
                "the policy \(quoted(policy.description)) never lets its timer stop, or never stops asking")
        }
    }

    /// False if the session never comes to rest.
    fileprivate mutating func play(
        _ edits: [Edit], against session: consuming some PolicySession, into seen: inout Exchange, outcomes: Outcomes
    ) -> Bool {
        var nextEdit = 0
        var nextAnswer = 0
        var firings = 0
        while firings + nextAnswer <= Self.mostSteps {
            let timerTime = session.deadline ?? .infinity
            let answerTime = nextAnswer < flights.count ? flights[nextAnswer].due : .infinity
            let soonest = min(answerTime, timerTime) + Exchange.sameInstant
            let now: Double
            let reaction: Reaction
            if nextEdit < edits.count, edits[nextEdit].time <= soonest {
                now = edits[nextEdit].time
                reaction = session.edited(edits[nextEdit].field, at: now)
                nextEdit += 1
            } else if soonest == .infinity {
                return true
            } else if timerTime <= soonest {
                now = timerTime
                reaction = session.timerFired(at: timerTime)
                firings += 1
            } else {
                let flight = flights[nextAnswer]
                now = answerTime
                reaction = session.answered(flight.ask, flight.answer, at: answerTime)
                nextAnswer += 1
            }
            if let (query, source) = reaction.show {
                let rows = outcomes.shown?(query, source, Int(fetched)) ?? outcomes[query]
                let screen = screen(for: query, rows, editCount: nextEdit, at: now)
                seen.screens.append(screen)
                session.screenChanged(hasRows: screen.rowCount > 0)
            }
            if let ask = reaction.send { send(ask, outcomes[ask.query], at: now, into: &seen.requests) }
        }
        return false
    }

    /// Several times what the longest trace can cause under a policy that stops.
    private static var mostSteps: Int { 1_000_000 }

    private func screen(for query: Query, _ outcome: Outcome, editCount: Int, at now: Double) -> Exchange.Screen {
        Exchange.Screen(
            time: now, editCount: Int32(editCount), text: query, rowCount: min(outcome.rowCount, shown),
            targetRow: outcome.targetRow.flatMap { $0 < shown ? $0 : nil })
    }

    @inline(__always)
    private mutating func send(_ ask: Ask, _ outcome: Outcome, at now: Double, into sent: inout [Exchange.Request]) {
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
        sent.append(Exchange.Request(time: now, text: ask.query, rowCount: rowCount, failed: fails))
    }
}

extension PolicyPlan {
    package func replay(
        _ edits: [Edit], on replayer: inout Replayer, into exchange: inout Exchange, host: any PolicyHost,
        outcomes: Outcomes
    ) -> Bool {
        replayer.play(edits, against: makeSession(for: host), into: &exchange, outcomes: outcomes)
    }
}
