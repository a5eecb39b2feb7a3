import IMEPolicy

extension Latency {
    /// The same wait for every query.
    public static func fixed(_ wait: Duration) -> Latency { fixed(wait.inMilliseconds) }

    /// Log-normal. The draw depends on the seed, the trace and the text alone, so every policy meets the same luck.
    public static func varying(median: Duration, p95: Duration) -> Latency {
        varying(median: median.inMilliseconds, p95: p95.inMilliseconds)
    }

    /// With a further wait for each row fetched, which charges a policy for large pages.
    public func adding(perRow wait: Duration) -> Latency { adding(perRow: wait.inMilliseconds) }
}
