import IMEMeasurement

/// The tasks that wait for a time: sleepers on the clock, and searches on their way.
@MainActor
final class Agenda {
    enum Reason {
        case timer
        case answer(text: String)
    }

    struct Entry {
        let number: Int
        /// On the trace's clock, summed as replay sums it.
        let time: Double
        /// On the model's clock.
        let offset: Duration
        let reason: Reason
        fileprivate let waiter: UnsafeContinuation<Void, any Error>

        var awaitedText: String? { if case .answer(let text) = reason { text } else { nil } }
        var isTimer: Bool { awaitedText == nil }

        func resume() { waiter.resume() }
    }

    /// In the order made.
    private(set) var entries: [Entry] = []
    private var lastNumber = 0

    var soonest: Double { entries.reduce(.infinity) { min($0, $1.time) } }
    var soonestTimer: Double { entries.reduce(.infinity) { $1.isTimer ? min($0, $1.time) : $0 } }

    func wait(until time: Double, offset: Duration, for reason: Reason) async throws {
        try Task.checkCancellation()
        lastNumber += 1
        let number = lastNumber
        try await withTaskCancellationHandler {
            try await withUnsafeThrowingContinuation {
                entries.append(Entry(number: number, time: time, offset: offset, reason: reason, waiter: $0))
            }
        } onCancel: {
            Task { @MainActor in self.take { $0.number == number }?.waiter.resume(throwing: CancellationError()) }
        }
    }

    /// Takes what comes first at the soonest instant: timers in the order set, then answers in the order asked.
    func takeNext() -> Entry? {
        let limit = soonest + Observation.sameInstant
        return take { $0.isTimer && $0.time <= limit } ?? take { $0.time <= limit }
    }

    func take(where matches: (Entry) -> Bool) -> Entry? {
        entries.firstIndex(where: matches).map { entries.remove(at: $0) }
    }
}
