import Foundation
import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

extension Option {
    fileprivate static let baseline = Option(
        "baseline", .inputFile, "The results to hold this run against (default imesim-baseline.json)")
    fileprivate static let update = Option("update", .none, "Write the baseline from this run")
    fileprivate static let tolerance = Option(
        "tolerance", .text("RULE"),
        "How much worse is allowed: 10%, target_ms=20, target_ms.p95=10%; repeats (default 5%, or 5 ms)")
    fileprivate static let budget = Option(
        "budget", .text("RULE"), "A ceiling such as 'target_ms.p95<=1500'; repeats. Needs no baseline")
    fileprivate static let junit = Option("junit", .outputFile, "Also write JUnit XML")
}

extension Command {
    static let check = Command(
        name: "check", summary: "Hold a run against a baseline and budgets; exit 1 if it is worse",
        groups: [OptionGroup("Gate", [.baseline, .update, .tolerance, .budget, .junit])] + OptionGroup.inputs + [
            .page, .report,
        ],
        common: [.baseline, .update, .budget] + OptionGroup.common.filter { $0.name != Option.today.name },
        examples: [
            "--policy debounce:200 --baseline baseline.json --update", "--baseline baseline.json --junit results.xml",
            "--policy live --budget 'target_ms.p95<=1500' --budget 'ends_stale<=0'",
        ],
        run: { try Check($0).run() })
}

private struct Check {
    private let arguments: Arguments
    /// Nil when only budgets are checked.
    private let path: String?
    private let stored: Baseline?

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        path =
            arguments[.baseline] ?? (arguments.has(.budget) && !arguments.has(.update) ? nil : "imesim-baseline.json")
        if let path, FileManager.default.fileExists(atPath: path) {
            // Read even when updating, so that a file which is no baseline is never overwritten.
            let file = try TextFile(path: path)
            stored = file.bytes.isEmpty && arguments.has(.update) ? nil : try Baseline(file: file)
        } else if path != nil && !arguments.has(.update) {
            throw InputError("there is no baseline here yet; --update writes one", file: path)
        } else {
            stored = nil
        }
    }

    func run() throws -> ExitStatus {
        let output = try ReportOutput(arguments)
        let junit = try arguments.outputFile(.junit)
        let isUpdate = arguments.has(.update)
        if isUpdate, let path { _ = try OutputFile(path: path) }
        let tolerances = arguments.all(.tolerance)
        let budgets = arguments.all(.budget)
        let gate =
            isUpdate && budgets.isEmpty
            ? nil : try Gate(baseline: isUpdate ? nil : stored, tolerances: tolerances, budgets: budgets)

        // With none named, the baseline's own policies and matchers are run.
        let matchers = stored?.entries.map(\.matcher).withoutRepeats.compactMap(Matcher.init) ?? []
        let workbench = try Workbench(
            arguments, defaultPolicies: defaultPolicies(),
            defaultMatchers: matchers.isEmpty ? [.ime] : matchers)
        let runs = try workbench.run(keeping: output.detail == .history ? .history : .metrics)
        if runs.contains(where: { $0.summary.failedQueries > 0 }) {
            try workbench.finishAsking()
            throw ServiceError("some requests failed, so nothing was checked or updated")
        }
        let verdict = try GateReport(runs: runs, gate: gate, timelineCommand: timelineCommand)
        let unpaired =
            stored?.entries.filter { !runs.contains(where: $0.pairs) }.map { "\($0.policy) with \($0.matcher)" } ?? []
        if !unpaired.isEmpty {
            Terminal.warn(
                "\(isUpdate ? "dropped from" : "not run, though in") the baseline: \(unpaired.joined(separator: ", "))")
        }
        if isUpdate, let path { try Baseline(runs).write(toFile: path) }

        if verdict.comparedSummaries {
            Terminal.note("The baseline has none of these traces, so summaries were compared; --update stores them.")
        }
        try junit?.write(verdict.junit)
        try output.write(workbench.report(on: runs, advises: false), from: workbench, extra: verdict.json)
        if gate != nil && output.isPlainText {
            try Terminal.print("\n" + verdict.text(style: Terminal.style))
        } else if gate != nil && arguments.has(.markdown) {
            try Terminal.print("\n" + verdict.markdown)
        } else if !verdict.hasPassed {
            verdict.text(style: Style(isEnabled: false)).split(separator: "\n").map(String.init).forEach(Terminal.note)
        }
        if isUpdate, let path { Terminal.note("Wrote \(runs.count.counting("run")) to \(path).") }
        return verdict.hasPassed ? .done : .regression
    }

    private func defaultPolicies() throws -> [String] {
        let policies = stored?.entries.map(\.policy).withoutRepeats
        if !arguments.has(.page) {
            if arguments.has(.realTime) { throw InputError("check takes --real-time only with --page") }
            if !arguments.has(.policy), policies?.contains(Simulation.pageName) == true {
                throw InputError("this baseline is of a page", settings: ["page"], file: path)
            }
        }
        return policies?.filter { $0 != Simulation.pageName } ?? (arguments.has(.page) ? [] : Command.benchPolicies)
    }

    private func timelineCommand(for failure: Gate.Failure) -> String? {
        guard let trace = failure.worstTraces.first else { return nil }
        let isPage = failure.policy == Simulation.pageName
        let inputs = Set((OptionGroup.inputs + (isPage ? [.page] : [])).flatMap(\.options).map(\.name)).subtracting(
            [Option.policy, .today, .matcher, .saveAnswers].map(\.name))
        let kept = arguments.given.filter { inputs.contains($0.option.name) }.flatMap { option, value -> [String] in
            [option.name] + (option.valueName == nil ? [] : [value])
        }
        let matcher = Matcher(rawValue: failure.matcher) == nil ? [] : ["--matcher", failure.matcher]
        let policy = isPage ? [] : ["--policy", failure.policy]
        return (["imesim", "bench"] + kept + policy + matcher + ["--timeline", trace]).map(
            \.shellQuoted
        ).joined(separator: " ")
    }

}
