import IMECore
import IMEPolicy

/// What a policy that ignores rows would send during a probe.
struct RequestReplay {
    private var table = QueryTable()
    private var edits: [(time: Double, field: FieldReading)] = []
    private let latency: Double

    init(_ probe: Probe, latency: Double) {
        self.latency = latency
        for step in probe.steps { edits.append((step.time, table.read(step.field, tokens: [], scope: nil))) }
    }

    func requests(under policy: Policy) -> [ProbeResult.Request] {
        var (session, edits) = (TimerSession(policy.rules), edits[...])
        var (sent, waiting) = ([ProbeResult.Request](), [(time: Double, ask: Ask)]())
        while case let now = min(edits.first?.time ?? .infinity, session.deadline, waiting.first?.time ?? .infinity),
            now < .infinity
        {
            let reaction =
                edits.first?.time == now
                ? session.edited(edits.removeFirst().field, at: now)
                : session.deadline == now
                    ? session.timerFired(at: now) : session.answered(waiting.removeFirst().ask, .partial)
            guard let ask = reaction.send else { continue }
            sent.append(ProbeResult.Request(time: now, text: table[ask.query].text))
            waiting.append((now + latency, ask))
        }
        return sent
    }
}
