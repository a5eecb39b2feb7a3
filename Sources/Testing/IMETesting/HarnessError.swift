import Foundation
import IMEPolicy

/// Why the harness could not measure a model. Its description names the cause and the cure, and shows the trace so far.
public struct HarnessError: LocalizedError, CustomStringConvertible {
    /// The kinds of cause.
    #if hasAttribute(nonexhaustive)
        @nonexhaustive
    #endif
    public enum Kind: Sendable {
        /// Under `.virtualTime`, the model used the wall clock, Dispatch or a thread.
        case wallClock
        /// The model or its backend never came to rest.
        case neverSettles
        /// The model, one of its callbacks or the backend threw `underlyingError`.
        case threw
        /// The harness cannot work with this search box.
        case unusable
    }

    enum Cause {
        case sleptOnWallClock
        /// What it did there.
        case leftVirtualTime(String)
        case blocks
        case spins
        case keepsWaking(times: Int)
        case stuck
        case stillBusy(Duration)
        case noAnswer(String, Duration)
        case slowReading
        /// What threw.
        case threw(String, any Error)
        case notWired
    }

    /// What went wrong, broadly.
    public let kind: Kind
    /// What was thrown, if anything was.
    public let underlyingError: (any Error)?
    /// The cause, the cure and the timeline.
    public let description: String

    /// The same as `description`.
    public var errorDescription: String? { description }

    init(_ cause: Cause, details: String = "") {
        kind = cause.kind
        description = cause.message + details
        underlyingError = if case .threw(_, let error) = cause { error } else { nil }
    }

    @MainActor
    init(_ cause: Cause, in session: ModelSession) {
        let timeline = session.timelineSoFar
        self.init(cause, details: timeline.isEmpty ? "" : "\n\n" + timeline)
    }
}

extension HarnessError.Cause {
    fileprivate var kind: HarnessError.Kind {
        switch self {
        case .sleptOnWallClock, .leftVirtualTime, .blocks: .wallClock
        case .spins, .keepsWaking, .stuck, .stillBusy, .noAnswer: .neverSettles
        case .threw: .threw
        case .slowReading, .notWired: .unusable
        }
    }

    var message: String {
        let cure = "Have it wait only on app.clock and app.search, or run it in .realTime."
        return switch self {
        case .sleptOnWallClock:
            "The model sleeps on the wall clock (Task.sleep or ContinuousClock), which .virtualTime does not move. \(cure)"
        case .leftVirtualTime(let deed):
            "The model \(deed) on the wall clock, outside .virtualTime. It uses Task.sleep, Dispatch, Timer, a thread or "
                + "the network, or a task of its was started outside the closure that makes it. \(cure)"
        case .blocks:
            "The model blocks its thread on the wall clock (Thread.sleep, a semaphore or a loop), and under .virtualTime "
                + "all its tasks share the main thread. \(cure)"
        case .spins:
            "The model never settles: its tasks keep waking each other while no time passes. Look for a loop around "
                + "Task.yield(), or one that ignores cancellation."
        case .keepsWaking(let times):
            "The model never settles: it woke \(Double(times).grouped()) times after a key. Look for a timer that "
                + "repeats, or a search that is retried for ever, and turn it off in the test."
        case .stuck:
            "The model never settles: a task that an edit started is still waiting, and for nothing that .virtualTime "
                + "knows. It may be a long wait on the wall clock, or a continuation that is never resumed. \(cure)"
        case .stillBusy(let timeout):
            "The model never settles: it is still searching, sleeping or changing its rows \(timeout.seconds) after the "
                + "last key. Turn off what repeats, or raise the harness's timeout."
        case .noAnswer(let text, let timeout):
            "The search for \(quoted(text)) never settles: the backend gave no answer in \(timeout.seconds). Mend the "
                + "backend, or raise the harness's timeout."
        case .slowReading:
            "The SearchBox's rows or text waited for something. They must return what is on screen now."
        case .threw(let name, let error):
            "An error was thrown by \(name): \(error)"
        case .notWired:
            "The SearchBox has no callback, so the model would hear of no key. Give it edited, or what your view wires."
        }
    }
}

extension Duration {
    fileprivate var seconds: String { (inMilliseconds / 1000).plain + " s" }
}
