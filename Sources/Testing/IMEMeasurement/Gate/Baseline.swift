import IMEPolicy
import IMESupport

/// The results of some runs, stored for later runs to be held against.
public struct Baseline: Sendable {
    package struct Entry: Sendable {
        package let policy: String
        package let matcher: String
        let summary: Summary
        /// Empty in version 1, which held summaries alone.
        let traces: [TraceResult]

        /// `debounce:200,distinct,leading` is the same policy as `debounce:200,leading,distinct`.
        package func pairs(with run: Run) -> Bool {
            guard matcher == run.matcher else { return false }
            return policy == run.policy
                || run.replayedPolicy.flatMap { (try? Policy(policy))?.meansTheSame(as: $0) } == true
        }
    }

    package let entries: [Entry]

    /// Holds each run's summary, and each trace's results.
    public init(_ runs: [Run]) {
        entries = runs.map { Entry(policy: $0.policy, matcher: $0.matcher, summary: $0.summary, traces: $0.traces) }
    }

    /// Reads a baseline of this or any earlier version.
    public init(contentsOfFile path: String) throws { try self.init(file: TextFile(unicodeAt: path)) }

    package init(file: TextFile) throws {
        let json = try JSON(file: file)
        entries = try file.locating { try BaselineFormat.entries(in: json) }
    }

    /// The file is replaced whole or not at all. It has one metric or one trace a line, so it diffs well.
    public func write(toFile path: String) throws {
        try OutputFile(path: path).write(BaselineFormat.json(of: entries).text(spreadingLevels: 4) + "\n")
    }
}
