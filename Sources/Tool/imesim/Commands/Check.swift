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
        common: [.baseline, .update, .budget] + OptionGroup.common.filter { $0 != .today },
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
    private let isUpdate: Bool

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        isUpdate = arguments.has(.update)
        let isBudgetAlone = !isUpdate && arguments.has(.budget)
        path = arguments[.baseline] ?? (isBudgetAlone ? nil : "imesim-baseline.json")
        if let path, let file = try TextFile.baseline(at: path, isUpdate: isUpdate) {
            stored = try Baseline(file: file)
        } else {
            stored = nil
        }
    }

    func run() throws -> ExitStatus {
        let output = try ReportOutput(arguments)
        let junit = try arguments.outputFile(.junit)
        let language = try arguments.language()
        // A baseline that cannot be written is refused before the work starts.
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
        let verdict = try GateReport(runs: runs, gate: gate, language: language, timelineCommand: timelineCommand)
        warnOfEntries(missingFrom: runs, in: language)
        if isUpdate, let path { try Baseline(runs).write(toFile: path) }

        if verdict.comparedSummaries { Terminal.note(GateLine.comparedSummaries.text(in: language)) }
        try junit?.write(verdict.junit)
        try output.write(workbench.report(on: runs, advises: false), from: workbench, extra: verdict.json)
        if gate != nil && output.isPlainText {
            try Terminal.print("\n" + verdict.text(style: Terminal.style))
        } else if gate != nil && arguments.has(.markdown) {
            try Terminal.print("\n" + verdict.markdown)
        } else if !verdict.hasPassed {
            // Standard output holds JSON or CSV, so the failures go to standard error.
            verdict.text(style: .plain).split(separator: "\n").map(String.init).forEach(Terminal.note)
        }
        if isUpdate, let path {
            Terminal.note(GateLine.wrote(["runs": runs.count.counted("run"), "path": path]).text(in: language))
        }
        return verdict.hasPassed ? .done : .regression
    }

    private func warnOfEntries(missingFrom runs: [Run], in language: Language) {
        let unpaired = (stored?.entries ?? []).filter { !runs.contains(where: $0.pairs) }
        guard !unpaired.isEmpty else { return }
        let names = unpaired.map { VerdictLine.withMatcher(["policy": $0.policy, "matcher": $0.matcher]) }
        let line: GateLine = isUpdate ? .dropped : .notRun
        Terminal.warn(line(["runs": names.listed]).text(in: language))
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
        let replaced: [Option] = [.policy, .today, .matcher, .saveAnswers]
        let groups = OptionGroup.inputs + (isPage ? [.page] : [])
        let inputs = groups.flatMap(\.options).filter { !replaced.contains($0) }
        let matcher = Matcher(rawValue: failure.matcher) == nil ? [] : ["--matcher", failure.matcher]
        let policy = isPage ? [] : ["--policy", failure.policy]
        let own = (policy + matcher + ["--timeline", trace]).map(\.shellQuoted)
        return (["imesim", "bench"] + arguments.words(for: inputs) + own).joined(separator: " ")
    }
}
