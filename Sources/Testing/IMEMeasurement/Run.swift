import IMEPolicy

/// One policy with one matcher, or one real search box, over a corpus.
public struct Run: Sendable {
    /// How much of each trace a run holds on to.
    package enum Detail: Comparable, Sendable {
        /// A summary of only the metrics that runs are ranked by. The public library never returns such a run.
        case ranking
        case summary
        /// Each trace's metrics.
        case metrics
        /// Each observation too, with its texts and rows.
        case history
        /// And each key, for drawing.
        case playback
    }

    /// Where a run came from.
    package enum Origin: Sendable {
        case replayed(Policy)
        /// It was seen in a page or a view model.
        case observed
    }

    /// The policy as it was written, or the name of the search box.
    public let policy: String
    /// The matcher's name, or what else supplied the rows.
    public let matcher: String
    /// Each metric over all the traces.
    public let summary: Summary
    package let origin: Origin
    /// Each trace's metrics, in the corpus's order.
    public let traces: [TraceResult]
    /// Empty below `Detail.history`.
    package let observations: [Observation]

    package var isObserved: Bool { if case .observed = origin { true } else { false } }
    package var replayedPolicy: Policy? { if case .replayed(let policy) = origin { policy } else { nil } }
    package var medianTime: Double? { summary[.target].p50 }
    package var meanQueries: Double { summary[.queries].mean ?? 0 }

    package func isSame(as other: Run) -> Bool { policy == other.policy && matcher == other.matcher }
}

extension Run {
    /// What a real search box did.
    package init(policy: String, matcher: String, observations: [Observation], attention: Attention = Attention()) {
        var tally = Tally(attention: attention, keeping: .playback)
        for observation in observations { tally.add(observation) }
        self = tally.run(policy: policy, matcher: matcher, origin: .observed)
    }
}
