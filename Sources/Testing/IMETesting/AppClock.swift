import IMEMatching

/// The clock of one trace. Pass it wherever your model takes `any Clock<Duration>`.
public struct AppClock: Clock {
    /// A time since the trace began.
    public struct Instant: InstantProtocol {
        let offset: Duration

        /// The instant that comes `duration` later.
        public func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }
        /// How much later `other` is.
        public func duration(to other: Instant) -> Duration { other.offset - offset }
        /// Whether `left` is the earlier one.
        public static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
    }

    /// Where the clock gets its time. It can be read from any thread.
    enum TimeSource: Sendable {
        case virtual(Locked<Duration>)
        case wall(start: ContinuousClock.Instant)

        var offset: Duration {
            switch self {
            case .virtual(let offset): offset.with { $0 }
            case .wall(let start): start.duration(to: .now)
            }
        }
    }

    let session: ModelSession
    let timeSource: TimeSource

    /// Under `.virtualTime`, it stands still while the model works.
    public var now: Instant { Instant(offset: timeSource.offset) }
    /// Times closer than this count as one instant.
    public var minimumResolution: Duration { .microseconds(1) }

    /// Throws `CancellationError` as soon as its task is cancelled. The tolerance is ignored.
    public func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
        try await session.sleep(until: deadline.offset)
    }
}
