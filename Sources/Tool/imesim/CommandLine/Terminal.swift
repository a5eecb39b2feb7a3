import Foundation
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Results go to standard output; progress, warnings and errors go to standard error.
enum Terminal {
    static let style = Style(
        isEnabled: isatty(STDOUT_FILENO) == 1 && (ProcessInfo.processInfo.environment["NO_COLOR"] ?? "").isEmpty
            && !isDumb)

    private static let isDumb = ProcessInfo.processInfo.environment["TERM"] == "dumb"
    private static let showsProgress = isatty(STDERR_FILENO) == 1 && !isDumb
    /// Work that ends within the first half second shows no progress at all.
    private static let progressState = Locked((nextUpdate: ContinuousClock.now + .milliseconds(500), isShown: false))

    static func print(_ text: String) throws { try print(Array(text.utf8)) }

    static func print(json: JSON) throws { try print(json.hidingSecrets.text + "\n") }

    static func print(_ traces: [Trace]) throws {
        for batch in traces.batches(of: 1000) { try print(batch.parallelMap { $0.json.text + "\n" }.joined()) }
    }

    static func print(_ bytes: [UInt8]) throws {
        clearProgress()
        try InputError.locating(file: "standard output") { try writeAll(bytes, to: STDOUT_FILENO) }
    }

    static func note(_ message: String) {
        clearProgress()
        try? writeAll(Array((message.printable + "\n").utf8), to: STDERR_FILENO)
    }

    static func warn(_ message: String) { note("warning: " + message) }

    static func progress(_ activity: String, _ done: Int, of total: Int) {
        if showsProgress { status("\(activity): \(Double(done).grouped()) of \(Double(total).grouped())") }
    }

    /// Shown on a terminal until the next one replaces it.
    static func status(_ text: String) {
        guard showsProgress else { return }
        progressState.with { state in
            guard .now >= state.nextUpdate else { return }
            state.nextUpdate = .now + .milliseconds(100)
            state.isShown = true
            // A line that wraps cannot be replaced, so it is cut. The end is kept, since that is the part that changes.
            let line = String(String(text.printable.reversed()).truncated(toWidth: 78).reversed())
            try? writeAll(Array("\r\u{1B}[K\(line)".utf8), to: STDERR_FILENO)
        }
    }

    /// A status on a terminal, and a line of its own where standard error goes to a log.
    static func logStatus(_ text: String) { showsProgress ? status(text) : note(text) }

    /// A function to call, from any thread, each time one of `total` things is done.
    static func counter(_ activity: String, total: Int) -> @Sendable () -> Void {
        let done = Locked(0)
        progress(activity, 0, of: total)
        return { if showsProgress { progress(activity, done.add(1), of: total) } }
    }

    static func clearProgress() {
        progressState.with { state in
            if state.isShown { try? writeAll(Array("\r\u{1B}[K".utf8), to: STDERR_FILENO) }
            state.isShown = false
        }
    }
}
