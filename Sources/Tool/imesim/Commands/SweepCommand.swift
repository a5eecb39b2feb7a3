import IMESimulation

extension Option {
    fileprivate static let maxQueries = Option(
        "max-queries", .text("N"), "Recommend the fastest policy within this many queries a search, on average")
    fileprivate static let maxTime = Option(
        "max-time", .text("MS"), "Recommend the cheapest policy within this median time to target")
    fileprivate static let by = Option(
        "by", .choice("target|pick", Typist.names),
        "Rank for a typist who types to the end (target, the default), or who stops on noticing the row (pick)")
    fileprivate static let allowStale = Option(
        "allow-stale", .text("N"), "Traces that may end on an old answer, like 3 or 0.1% (default 0)")
    fileprivate static let allowLost = Option(
        "allow-lost", .text("N"), "Targets that may be missed beyond the best run's, likewise (default 0)")
}

extension Command {
    private static let sweepGrid = [
        "commit-only", "live", "live,skip-pending", "debounce:50..500/50", "debounce:100..400/100,leading",
        "throttle:100..500/100", "ime-aware", "ime-aware,eager", "ime-aware,narrow=false",
        "ime-aware,eager,narrow=false", "ime-live",
    ]

    static let sweep = Command(
        name: "sweep", summary: "Try ranges of policies, mark the frontier of time against queries, and recommend one",
        groups: [OptionGroup("Goal", [.maxQueries, .maxTime, .by, .allowStale, .allowLost])] + OptionGroup.inputs + [
            .report
        ],
        common: OptionGroup.common + [.maxQueries, .maxTime],
        examples: [
            "", "--catalog products.csv --today debounce:300 --matcher contains --html report.html",
            "--policy debounce:0..500/25 --max-time 1200",
        ]
    ) { arguments in
        let output = try ReportOutput(arguments)
        var goal = Goal(
            maxQueries: try arguments.number(.maxQueries, in: 0...1_000_000),
            maxTime: try arguments.milliseconds(.maxTime))
        goal.typist = try arguments.choice(.by) ?? goal.typist
        goal.allowedStale = try arguments[.allowStale].map(Allowance.init) ?? goal.allowedStale
        goal.allowedLost = try arguments[.allowLost].map(Allowance.init) ?? goal.allowedLost
        // A service that gives no readings cannot be narrowed, so its narrow=false runs would repeat the others.
        let mayNarrow = ![.backend, .answers].contains(where: arguments.has) || arguments.has(.backendReadings)
        let grid = sweepGrid.filter { mayNarrow || !$0.contains("narrow=false") }
        let workbench = try Workbench(arguments, defaultPolicies: grid, defaultMatchers: [.ime])
        let runs = try workbench.run(keeping: output.detail)
        try output.write(
            workbench.report(on: runs, sweep: Sweep(workbench.experiment, runs: runs, goal: goal)),
            from: workbench)
        return .done
    }
}
