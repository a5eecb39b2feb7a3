import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESimulation

extension Option {
    fileprivate static let timeline = Option(
        "timeline", .text("ID"), "Print one trace over time: key, field and each policy's screen")
}

extension Command {
    /// What JSON, CSV and baselines list by default. Programs read those by position, so it does not grow.
    static let benchPolicies = [
        "commit-only", "delayed-read:100", "debounce:100", "debounce:300", "live", "ime-aware", "ime-aware,eager",
    ]
    /// What a verdict chooses among, in every format.
    static let advisedPolicies = benchPolicies + ["ime-live"]

    static let bench = Command(
        name: "bench", summary: "Replay a corpus under several policies and compare them",
        groups: OptionGroup.inputs + [.page, .report, OptionGroup("A closer look", [.timeline])],
        common: OptionGroup.common + [.page],
        examples: [
            "", "--catalog products.csv --today debounce:300 --html report.html",
            "--policy live --policy debounce:200,distinct --latency median=80,p95=300",
            "--policy commit-only --policy debounce:100 --timeline t1",
            "--page http://localhost:3000 --catalog products.csv",
        ]
    ) { arguments in
        let output = try ReportOutput(arguments)
        let traceID = arguments[.timeline]
        let hasPage = arguments.has(.page)
        let conflicting = Option.formats + (hasPage ? [.html] : [.html, .realTime])
        if traceID != nil, let other = conflicting.first(where: arguments.has) {
            throw InputError("--timeline prints text for one trace, and cannot go with \(other.name)")
        }
        // With nothing chosen, show what the matcher is worth beside what the policy is.
        let matchers: [Matcher] = arguments.has(.policy) || traceID != nil || hasPage ? [.ime] : [.contains, .ime]

        let workbench = try Workbench(
            arguments, defaultPolicies: hasPage ? [] : advisedPolicies, defaultMatchers: matchers, traceID: traceID)
        let runs = try workbench.run(keeping: traceID == nil ? output.detail : .playback)
        if traceID != nil {
            try workbench.finishAsking()
            try Terminal.print(Timeline(runs: runs).text(style: Terminal.style))
            return .done
        }
        var report = try workbench.report(on: runs)
        if !arguments.has(.policy) {
            report.listedRuns.removeAll { !$0.isObserved && !benchPolicies.contains($0.policy) }
        }
        report.isBrief = ![.policy, .matcher, .page, .backend, .answers].contains(where: arguments.has)
        if arguments.has(.realTime) && !hasPage {
            Terminal.note("Replaying on the wall clock, which takes as long as the longest trace.")
            report.realTime = try await RealTimeReplay.run(workbench.experiment)
        }
        try output.write(report, from: workbench)
        return .done
    }
}
