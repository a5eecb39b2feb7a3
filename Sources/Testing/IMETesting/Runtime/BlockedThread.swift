import Foundation
import IMEMatching

/// Notices work that blocks its thread, as `Thread.sleep` and semaphores do. No executor sees that.
enum BlockedThread {
    /// Whether `work` took long and spent almost none of that time on the processor. A busy machine can cause that too,
    /// though not at the same place time after time.
    static func stalls(_ work: () -> Void) -> Bool {
        let start = ContinuousClock.now
        let startOnProcessor = processorTime()
        work()
        let elapsed = start.duration(to: .now)
        return elapsed > .milliseconds(10) && (processorTime() - startOnProcessor) * 20 < elapsed
    }

    /// Writes `message` to standard error if `beats` stands still at an odd count for `patience`. Nothing can be thrown
    /// then, since the test itself needs the blocked thread. Cancel the timer when the work is over.
    static func watch(_ beats: Locked<Int>, patience: Duration, message: String) -> any DispatchSourceTimer {
        let timer = DispatchSource.makeTimerSource(queue: .global())
        let last = Locked((count: 0, told: false))
        let seconds = max(1, Double(patience.components.seconds))
        timer.schedule(deadline: .now() + seconds, repeating: seconds)
        timer.setEventHandler { @Sendable in
            let count = beats.with { $0 }
            last.with { last in
                let isStuck = count == last.count && !count.isMultiple(of: 2)
                if isStuck && !last.told { warn(message) }
                last = (count, last.told || isStuck)
            }
        }
        timer.resume()
        return timer
    }

    private static func processorTime() -> Duration {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
    }
}

func warn(_ message: String) { try? FileHandle.standardError.write(contentsOf: Data("IMETesting: \(message)\n".utf8)) }
