import IMECatalog
import IMEMeasurement
import IMEPolicy

extension Simulation {
    /// What a real search box would have shown had `index` answered the same requests at the same times.
    func rematching(_ run: Run, with index: SearchIndex) -> Run {
        let observations = zip(corpus.traces, run.observations).map { rematching($1, of: $0, with: index) }
        return Run(policy: run.policy, matcher: index.name, observations: observations, attention: attention)
    }

    private func rematching(_ seen: Observation, of trace: Trace, with index: SearchIndex) -> Observation {
        func names(_ request: SearchRequest) -> [String] { index.rows(for: request, limit: visibleRows).map(\.name) }
        var log = BoxLog()
        log.declaresScreens = true
        var draws: [(time: Double, asked: Double, request: SearchRequest)] = []
        for (time, request) in seen.sent {
            let number = log.asked(request, at: time)
            log.messages[number].rowCount = names(request).count
            draws.append((time + latency(of: request.text, in: trace.id), time, request))
        }
        // What it drew without asking, it draws at the same instants.
        let asked = Set(seen.requests.map(\.text))
        draws += seen.shown.filter { !asked.contains($0.screen.text) }.map {
            ($0.screen.time, $0.screen.time, $0.request)
        }
        var moments = (seen.details?.moments ?? [])[...]
        var newest = 0.0
        for draw in draws.sorted(by: { $0.time < $1.time }) where draw.asked >= newest {
            while let moment = moments.first, moment.time <= draw.time { log.typed(moments.removeFirst()) }
            log.showed(names(draw.request), answering: draw.request, at: draw.time)
            newest = draw.asked
        }
        for moment in moments { log.typed(moment) }
        return Observation.reading([log], of: [Typing(trace)], visibleRows: visibleRows)[0]
    }
}
