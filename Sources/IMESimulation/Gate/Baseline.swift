import IMECore
import IMEFiles
import IMEJSON
import IMEMeasurement
import IMEPolicy
import IMEStorage

/// The summaries of some runs, stored for later runs to be held against.
public struct Baseline: Sendable {
    package struct Entry: Sendable {
        package let policy: String
        package let matcher: String
        let summary: Summary

        /// `debounce:200,distinct,leading` is the same policy as `debounce:200,leading,distinct`.
        package func pairs(with run: Run) -> Bool {
            guard matcher == run.matcher else { return false }
            return policy == run.policy
                || (run.trial.policy != nil && (try? Policy(policy))?.rules == run.trial.policy?.rules)
        }
    }

    private static let version = 1
    package let entries: [Entry]

    public init(_ runs: [Run]) {
        entries = runs.map { Entry(policy: $0.policy, matcher: $0.matcher, summary: $0.summary) }
    }

    public init(contentsOfFile path: String) throws { try self.init(file: TextFile(path: path)) }

    package init(file: TextFile) throws {
        let json = try JSON(file: file)
        entries = try file.locating {
            try json.checkVersion(upTo: Self.version)
            guard let runs = json["runs"]?.array, !runs.isEmpty else {
                throw InputError("this is not a baseline: it has no \"runs\"")
            }
            return try runs.map { run in
                Entry(
                    policy: try run.requiredText("policy"), matcher: try run.requiredText("matcher"),
                    summary: try Summary(json: run["summary"] ?? [:]))
            }
        }
    }

    /// The file is replaced whole or not at all. It has one metric a line, so it diffs well.
    public func write(toFile path: String) throws {
        let runs = entries.map { entry -> JSON in
            ["policy": .string(entry.policy), "matcher": .string(entry.matcher), "summary": entry.summary.json]
        }
        let json: JSON = ["version": JSON(Self.version), "runs": .array(runs)]
        try OutputFile(path: path).write(json.text(spreadingLevels: 4) + "\n")
    }
}

extension Summary {
    fileprivate init(json: JSON) throws {
        func count(_ key: String, in json: JSON) throws -> Int {
            guard let count = Int(exactly: try json.requiredNumber(key)), count >= 0 else {
                throw InputError("\"\(key)\" must be a count")
            }
            return count
        }
        let statistics = try Metric.allCases.map { metric in
            guard let stored = json[metric.rawValue] else {
                throw InputError("a run's summary lacks \"\(metric.rawValue)\"")
            }
            let values = try ["mean", "p50", "p95"].map { key in
                stored[key] == nil ? nil : try stored.requiredNumber(key)
            }
            return (
                metric,
                Statistics(mean: values[0], p50: values[1], p95: values[2], missing: try count("missing", in: stored))
            )
        }
        self.init(
            traceCount: try count("trace_count", in: json), endsStale: try count("ends_stale", in: json),
            failedQueries: 0,
            statistics: Dictionary(uniqueKeysWithValues: statistics))
    }
}
