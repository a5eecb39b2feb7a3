/// One trace's metrics under one policy.
package struct TraceResult: Sendable {
    package let id: String
    /// The name of the row that the typist wanted.
    package let target: String?
    /// Without the metrics that never happened. `response` is the slowest wait.
    let values: [Metric: Double]
    /// The wait after each change; nil where no answer came.
    package let responses: [Double?]
    package let endsStale: Bool
    package let failedQueries: Int

    package subscript(metric: Metric) -> Double? { values[metric] }

    package var missesTarget: Bool { target != nil && self[.target] == nil }
}

extension TraceResult {
    package init(_ seen: Observation, attention: Attention) {
        var values: [Metric: Double] = [:]
        for metric in Metric.allCases { values[metric] = metric.value(in: seen, attention: attention) }
        self.init(
            id: seen.typing.id, target: seen.typing.target, values: values, responses: seen.responses,
            endsStale: seen.endsStale, failedQueries: seen.requests.count(where: \.failed))
    }
}
