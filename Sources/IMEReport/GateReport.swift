import IMECore
import IMEJSON
import IMELayout
import IMEMeasurement
import IMESimulation

/// What `check` found.
package struct GateReport {
    private let runs: [Run]
    private let failures: [Gate.Failure]
    private let timelineCommand: (Gate.Failure) -> String?

    package init(runs: [Run], failures: [Gate.Failure], timelineCommand: @escaping (Gate.Failure) -> String?) {
        self.runs = runs
        self.failures = failures
        self.timelineCommand = timelineCommand
    }

    package func text(style: Style) -> String {
        let blocks = runs.map { run in
            let details = details(of: run)
            return (details.isEmpty ? "ok   " : style.bold("FAIL ")) + "\(run.policy) with \(run.matcher)\n"
                + details.map { "     \($0.printable)\n" }.joined()
        }
        let count = runs.count { !failures(of: $0).isEmpty }
        return blocks.joined()
            + (count == 0
                ? "\(runs.count.counting("run")) passed.\n" : "\(count) of \(runs.count.counting("run")) failed.\n")
    }

    package var json: JSON {
        let listed = failures.map { failure -> JSON in
            [
                "policy": .string(failure.policy), "matcher": .string(failure.matcher),
                "figure": .string(failure.figure),
                "message": .string(failure.finding), "worst_traces": .array(failure.worstTraces.map(JSON.string)),
                "timeline_command": JSON(timelineCommand(failure)),
            ]
        }
        return ["passed": .bool(failures.isEmpty), "failures": .array(listed)]
    }

    /// A test case for each run.
    package var junit: String {
        let cases = runs.map { run in
            let start =
                "    <testcase classname=\"imesim.\(run.matcher.escapedForMarkup)\" name=\"\(run.policy.escapedForMarkup)\""
            guard let first = failures(of: run).first else { return start + "/>\n" }
            let body = details(of: run).map(\.escapedForMarkup).joined(separator: "\n")
            return start
                + ">\n      <failure message=\"\(first.finding.escapedForMarkup)\">\(body)</failure>\n    </testcase>\n"
        }
        let counts = "tests=\"\(runs.count)\" failures=\"\(runs.count { !failures(of: $0).isEmpty })\""
        return
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites \(counts)>\n  <testsuite name=\"imesim\" \(counts)>\n"
            + cases.joined() + "  </testsuite>\n</testsuites>\n"
    }

    private func failures(of run: Run) -> [Gate.Failure] {
        failures.filter { $0.policy == run.policy && $0.matcher == run.matcher }
    }

    private func details(of run: Run) -> [String] {
        let own = failures(of: run)
        let findings = own.map {
            $0.finding + ($0.worstTraces.isEmpty ? "" : " (worst: \($0.worstTraces.joined(separator: ", ")))")
        }
        let telling = own.first { $0.figure.hasPrefix(Metric.target.rawValue) } ?? own.first
        return findings + (telling.flatMap(timelineCommand).map { ["To see why: " + $0] } ?? [])
    }
}
