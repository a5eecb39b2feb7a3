/// One trace's metrics under one policy.
public struct TraceResult: Sendable {
    /// The trace's id.
    public let id: String
    /// The name of the row that the typist wanted.
    public let target: String?
    /// Beside `Metric.allCases`; nil for what never happened. `response` is the slowest wait.
    let values: [Double?]
    private static let metrics = Metric.allCases
    /// The wait after each change; nil where no answer came.
    public let responses: [Double?]
    /// Whether the last screen fails to answer the last text.
    public let endsStale: Bool
    /// How many queries got an error for an answer.
    public let failedQueries: Int

    /// Nil if it never happened. For `.response`, the slowest wait.
    public subscript(metric: Metric) -> Double? { Self.metrics.firstIndex(of: metric).flatMap { values[$0] } }

    /// Whether it has a target that never reached the screen.
    public var missesTarget: Bool { target != nil && self[.target] == nil }
}

extension TraceResult {
    package init(_ seen: Observation, attention: Attention) {
        let values = Self.metrics.map { $0.value(in: seen, attention: attention) }
        self.init(
            id: seen.typing.id, target: seen.typing.target, values: values, responses: seen.responses,
            endsStale: seen.endsStale, failedQueries: seen.requests.count(where: \.failed))
    }
}
