import IMEMeasurement
import IMEPolicy

extension ProbeResult {
    /// A probe that typed a search, in the form that the metrics read. `trace` must be on the probe's clock.
    package func observation(of trace: Trace, typedAs probe: Probe, latency: Double, visibleRows: Int) -> Observation {
        var recording = Recording(trace, visibleRows: visibleRows)
        var events: [(time: Double, record: (inout Recording) -> Void)] = probe.moments.map { moment in
            (moment.time, { $0.typed(moment) })
        }
        for (number, request) in requests.enumerated() {
            events.append((request.time, { $0.requested(SearchRequest(text: request.text), at: request.time) }))
            events.append((request.time + latency, { $0.answered(number, rows: nil) }))
        }
        // Rows that were there all along are on screen from the first key.
        let start = probe.steps.first?.time ?? 0
        for screen in [Screen(time: start, rows: rows(before: start.nextUp))] + screens.filter({ $0.time > start }) {
            events.append((screen.time, { $0.saw(screen.rows, at: screen.time) }))
        }
        for event in events.sorted(by: { $0.time < $1.time }) { event.record(&recording) }
        return recording.observation
    }
}
