import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// What `check` found. Its JSON is the same in every language.
package struct GateReport {
    private let runs: [Run]
    private let failures: [Gate.Failure]
    /// One for each run, in the same order. They are nil if there is no baseline.
    private let changes: [Change?]
    private let language: Language
    private let timelineCommand: (Gate.Failure) -> String?

    /// The figures whose every move is printed. JSON has them all.
    private static let headlines: Set = [
        "target_ms.p50", "target_ms.p95", "pick_ms.p50", "response_ms.p95", "queries.mean", "rows_fetched.mean",
        "blanks.mean", "empty_ms.mean", "ends_stale",
    ]

    package init(
        runs: [Run], gate: Gate?, language: Language, timelineCommand: @escaping (Gate.Failure) -> String?
    ) throws {
        self.runs = runs
        failures = try gate?.failures(in: runs) ?? []
        changes = try runs.map { try gate?.change(in: $0) }
        self.language = language
        self.timelineCommand = timelineCommand
    }

    package var hasPassed: Bool { failures.isEmpty }

    package func text(style: Style) -> String {
        // Each run's name, and all that is said of it, start in the column after the longer mark.
        let margin = say(.fail).displayWidth + 1
        let indent = String(repeating: " ", count: margin)
        let blocks = zip(runs, changes).map { run, change in
            let details = details(of: run)
            let mark = details.isEmpty ? say(.ok).padded(to: margin) : style.bold(say(.fail).padded(to: margin))
            let notes = notes(on: change).map { $0.printable.wrapped(indent: margin + 2) }
            return mark + name(of: run) + "\n" + (details.map(\.printable) + notes).map { indent + $0 + "\n" }.joined()
        }
        return blocks.joined() + tally + "\n"
    }

    package var markdown: String {
        let items = zip(runs, changes).map { run, change in
            let details = details(of: run)
            let mark = details.isEmpty ? say(.ok) : "**\(say(.fail))**"
            return "- \(mark) \(name(of: run).escapedForMarkdown)\n"
                + (details + notes(on: change)).map { "  - \($0.escapedForMarkdown)\n" }.joined()
        }
        return "**\(tally)**\n\n" + items.joined()
    }

    private func say(_ line: GateLine, _ values: [String: any Wordable] = [:]) -> String {
        line(values).text(in: language)
    }

    private func name(of run: Run) -> String {
        VerdictLine.withMatcher.text(in: language, ["policy": run.policy, "matcher": run.matcher])
    }

    private var tally: String {
        let failed = runs.count { !failures(of: $0).isEmpty }
        return say(
            failed == 0 ? .allPassed : .someFailed, ["failed": String(failed), "runs": runs.count.counted("run")])
    }

    /// What changed, whether or not it fails.
    private func notes(on change: Change?) -> [String] {
        guard let change else { return [] }
        let moved = change.shifts.filter { Self.headlines.contains($0.figure.name) && $0.hasMoved }
        let worse = targets(.lost, in: change.lost) + moved.filter { $0.new ?? .infinity > $0.old }.map(describe)
        let better = targets(.found, in: change.found) + moved.filter { $0.new ?? .infinity < $0.old }.map(describe)
        var notes: [String] = []
        if !worse.isEmpty { notes.append(say(.worse, ["changes": worse.listed])) }
        if !better.isEmpty { notes.append(say(.better, ["changes": better.listed])) }
        if change.added + change.removed > 0 {
            notes.append(
                say(.notCompared, ["added": change.added.counted("new trace"), "removed": String(change.removed)]))
        }
        return notes
    }

    /// Counts the traces that lost or found their target, and names the first few.
    private func targets(_ line: GateLine, in traces: [String]) -> [String] {
        guard !traces.isEmpty else { return [] }
        let named = Array(traces.prefix(3)) + (traces.count > 3 ? ["…"] : [])
        return [say(line, ["targets": traces.count.counted("target"), "traces": named.listed])]
    }

    private func describe(_ shift: Change.Shift) -> String {
        "\(shift.figure.name) \(shift.old.plain) → \(shift.new?.plain ?? say(.never))"
    }

    package var json: JSON {
        let listed = failures.map { failure -> JSON in
            [
                "policy": .string(failure.policy), "matcher": .string(failure.matcher),
                "figure": .string(failure.figure), "message": .string(failure.finding.english),
                "worst_traces": .array(failure.worstTraces.map(JSON.string)),
                "timeline_command": JSON(timelineCommand(failure)),
            ]
        }
        let changed = zip(runs, changes).compactMap { run, change in
            change.map { run.identityJSON.adding(Self.json(of: $0)) }
        }
        return ["passed": .bool(failures.isEmpty), "failures": .array(listed), "changes": .array(changed)]
    }

    private static func json(of change: Change) -> JSON {
        let figures = change.shifts.filter(\.hasMoved).map { shift -> (String, JSON) in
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
                JUnitCase.Outcome.failed($0.finding.text(in: language), details: details(of: run))
            }
            return JUnitCase(className: "imesim.\(run.matcher)", name: run.policy, outcome: outcome ?? .passed)
        }.document(suite: "imesim")
    }

    private func failures(of run: Run) -> [Gate.Failure] {
        failures.filter { $0.policy == run.policy && $0.matcher == run.matcher }
    }

    /// A line for each of the run's failures, and a command that shows one of them over time.
    private func details(of run: Run) -> [String] {
        let own = failures(of: run)
        let findings = own.map { failure in
            failure.worstTraces.isEmpty
                ? failure.finding.text(in: language)
                : say(.withWorstTraces, ["finding": failure.finding, "traces": failure.worstTraces.listed])
        }
        // A timeline marks when the target shows, so it explains a failure about the target best.
        let shown = own.first { $0.figure.hasPrefix(Metric.target.rawValue) } ?? own.first
        guard let command = shown.flatMap(timelineCommand) else { return findings }
        return findings + [say(.seeWhy, ["command": command])]
    }
}

extension Change.Shift {
    fileprivate var hasMoved: Bool { new?.tidied != old.tidied }
}
