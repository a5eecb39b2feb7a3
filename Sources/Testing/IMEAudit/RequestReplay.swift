import IMEMeasurement
import IMEPolicy

/// What a policy that ignores rows would send during a probe.
struct RequestReplay {
    private let search: SingleSearch
    private let latency: Double

    init(_ probe: Probe, latency: Double) {
        search = SingleSearch(moments: probe.moments)
        self.latency = latency
    }

    func requests(under policy: Policy) -> [ProbeResult.Request] {
        let seen = try? search.replay(policy) { _ in (latency, []) }
        return seen?.sent.map { ProbeResult.Request(time: $0.time, text: $0.request.text) } ?? []
    }
}
