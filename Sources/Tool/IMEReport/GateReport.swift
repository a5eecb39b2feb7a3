import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// What `check` found.
package struct GateReport {
    private let runs: [Run]
    private let failures: [Gate.Failure]
    /// Beside the runs; nil where there is no baseline.
    private let changes: [Change?]
    private let timelineCommand: (Gate.Failure) -> String?

    /// The figures whose every move is printed. JSON has them all.
    private static let headlines: Set = [
        "target_ms.p50", "target_ms.p95", "pick_ms.p50", "response_ms.p95", "queries.mean", "rows_fetched.mean",
        "blanks.mean", "empty_ms.mean", "ends_stale",
    ]

    package init(runs: [Run], gate: Gate?, timelineCommand: @escaping (Gate.Failure) -> String?) throws {
        self.runs = runs
        failures = try gate?.failures(in: runs) ?? []
        changes = try runs.map { try gate?.change(in: $0) }
        self.timelineCommand = timelineCommand
    }

    package var hasPassed: Bool { failures.isEmpty }

    package func text(style: Style) -> String {
        let blocks = zip(runs, changes).map { run, change in
            let details = details(of: run)
            return (details.isEmpty ? "ok   " : style.bold("FAIL ")) + "\(run.policy) with \(run.matcher)\n"
                + details.map { "     \($0.printable)\n" }.joined()
                + Self.notes(on: change).map { "     \($0.printable.wrapped(indent: 7))\n" }.joined()
        }
        return blocks.joined() + tally + "\n"
    }

    package var markdown: String {
        let items = zip(runs, changes).map { run, change in
            let details = details(of: run)
            return "- \(details.isEmpty ? "ok" : "**FAIL**") " + "\(run.policy) with \(run.matcher)".escapedForMarkdown
                + "\n"
                + (details + Self.notes(on: change)).map { "  - \($0.escapedForMarkdown)\n" }.joined()
        }
        return "**\(tally)**\n\n" + items.joined()
    }

    private var tally: String {
        let count = runs.count { !failures(of: $0).isEmpty }
        return count == 0
            ? "\(runs.count.counting("run")) passed." : "\(count) of \(runs.count.counting("run")) failed."
    }

    /// What changed, whether or not it fails.
    private static func notes(on change: Change?) -> [String] {
        guard let change else { return [] }
        let moved = change.shifts.filter { headlines.contains($0.figure.name) && $0.new?.tidied != $0.old.tidied }
        func line(_ title: String, _ shifts: [Change.Shift], _ what: String, traces: [String]) -> String? {
            let named = traces.prefix(3).joined(separator: ", ") + (traces.count > 3 ? ", …" : "")
            let parts =
                (traces.isEmpty ? [] : ["\(what) \(traces.count.counting("target")) (\(named))"])
                + shifts.map { "\($0.figure.name) \($0.old.plain) → \($0.new?.plain ?? "never")" }
            return parts.isEmpty ? nil : "\(title): \(parts.joined(separator: ", "))"
        }
        let unpaired = "\(change.added.counting("new trace")) and \(change.removed) now absent were not compared"
        return [
            line("Worse", moved.filter { $0.new ?? .infinity > $0.old }, "lost", traces: change.lost),
            line("Better", moved.filter { $0.new ?? .infinity < $0.old }, "found", traces: change.found),
            change.added + change.removed > 0 ? "\(unpaired); --update takes them in." : nil,
        ].compactMap { $0 }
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
        let changed = zip(runs, changes).compactMap { run, change in
            change.map { run.identityJSON.adding(Self.json(of: $0)) }
        }
        return ["passed": .bool(failures.isEmpty), "failures": .array(listed), "changes": .array(changed)]
    }

    private static func json(of change: Change) -> JSON {
        let figures = change.shifts.filter { $0.new?.tidied != $0.old.tidied }.map { shift -> (String, JSON) in
            (shift.figure.name, ["was": JSON(shift.old), "now": JSON(shift.new)])
        }
        return [
            "paired": .bool(change.isPaired), "lost": .array(change.lost.map(JSON.string)),
            "found": .array(change.found.map(JSON.string)), "figures": .object(figures),
        ]
    }

    /// Whether some run was held against summaries alone, as a version 1 baseline holds.
    package var comparedSummaries: Bool { changes.contains { $0?.isPaired == false } }

    /// A test case for each run.
    package var junit: String {
        runs.map { run in
            let outcome = failures(of: run).first.map {
                JUnitCase.Outcome.failed($0.finding, details: details(of: run))
            }
            return JUnitCase(className: "imesim.\(run.matcher)", name: run.policy, outcome: outcome ?? .passed)
        }.document(suite: "imesim")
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
