import IMEPolicy
import TestSupport

/// What a timer policy sends for edits at these times, as `time:text`. No answer ever arrives.
func sent(_ policy: String, _ edits: [(time: Double, field: String)]) throws -> [String] {
    var session = TimerSession(try TimerRules(Specification(policy)))
    var queries = QueryTable()
    var sent = [String]()
    func note(_ reaction: Reaction, at time: Double) {
        if let query = reaction.send?.query ?? reaction.show?.query {
            sent.append("\(time.plain):\(queries[query].text)")
        }
    }
    func fireTimers(before time: Double) {
        while let due = session.deadline, due < time { note(session.timerFired(at: due), at: due) }
    }
    for (time, field) in edits {
        fireTimers(before: time)
        note(session.edited(queries.read(FieldState(drawn: field), tokens: [], scope: nil), at: time), at: time)
    }
    fireTimers(before: .infinity)
    return sent
}
