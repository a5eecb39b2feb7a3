import IMECore
import IMELayout
import IMEMeasurement
import IMESimulation
import IMETrace

/// The results of a bench or a sweep, ready to be written in any format.
package struct Report {
    package let runs: [Run]
    let sweep: Sweep?
    let simulation: Simulation
    /// Where the traces and rows came from, and any assumption made.
    let sources: [String]
    package var realTime: [RealTimeReplay] = []
    /// Whether JSON gives each trace, which needs the runs' observations.
    package var listsTraces = false
    private let tracesWithoutTarget: Int

    package init(runs: [Run], sweep: Sweep? = nil, simulation: Simulation, sources: [String]) {
        self.runs = runs
        self.sweep = sweep
        self.simulation = simulation
        self.sources = sources
        tracesWithoutTarget = simulation.corpus.traces.count { $0.target == nil }
    }

    var hasTargets: Bool { tracesWithoutTarget < simulation.corpus.count }

    /// Traces that have a target and never show it.
    func neverCount(in run: Run) -> Int { run.summary[.target].missing - tracesWithoutTarget }

    /// The policy, and the matcher too where there are several.
    func name(of run: Run) -> String {
        simulation.backends.count > 1 ? "\(run.policy) with \(run.matcher)" : run.policy
    }

    var setting: [String] {
        let origins = simulation.corpus.origins.map { "\(Double($0.count).grouped()) \($0.origin.phrase)" }.joined(
            separator: ", ")
        let untargeted = tracesWithoutTarget > 0 ? "; \(Double(tracesWithoutTarget).grouped()) without a target" : ""
        let latency =
            simulation.latency?.description
            ?? (simulation.backends[0].index == nil ? "as measured" : Latency.standard.description)
        let table = simulation.latencyTable.isEmpty ? "" : "from the table, otherwise "
        return sources + [
            "Traces: \(origins)\(untargeted). Latency: \(table)\(latency). Visible rows: \(simulation.visibleRows)."
        ]
    }

    /// What the figures come to, most important first.
    var verdict: [String] { (sweep.map(recommendation) ?? conclusions) + failureNotice }

    private var failureNotice: [String] {
        runs.contains { $0.summary.failedQueries > 0 }
            ? ["Some queries failed and left the screen as it was, which makes these times worse."] : []
    }

    var table: Table {
        var columns: [(Table.Column, (Int, Run) -> String)] = [
            (Table.Column("policy", isNumeric: false), { $1.policy }),
            (Table.Column("matcher", isNumeric: false), { $1.matcher }),
            (Table.Column("p50", group: "target ms"), { $1.summary[.target].p50.cell() }),
            (Table.Column("p95", group: "target ms"), { $1.summary[.target].p95.cell() }),
            (Table.Column("never"), { Double(neverCount(in: $1)).grouped() }),
            (Table.Column("stale"), { Double($1.summary.endsStale).grouped() }),
            (Table.Column("p50", group: "response ms"), { $1.summary[.response].p50.cell() }),
            (Table.Column("p95", group: "response ms"), { $1.summary[.response].p95.cell() }),
            (Table.Column("queries"), { $1.summary[.queries].mean.cell(decimals: 1) }),
            (Table.Column("blanks"), { $1.summary[.blanks].mean.cell(decimals: 1) }),
        ]
        if !failureNotice.isEmpty {
            columns.append((Table.Column("failed"), { Double($1.summary.failedQueries).grouped() }))
        }
        if let sweep { columns.append((Table.Column("frontier"), { index, _ in sweep.frontier[index] ? "*" : "" })) }
        return Table(
            columns: columns.map(\.0), rows: runs.enumerated().map { index, run in columns.map { $0.1(index, run) } })
    }

    static let legend =
        "target: first edit until the wanted row shows. response: the wait after each change. never, stale: traces that "
        + "never show the target, or end on an old answer. queries, blanks: mean per search."

    /// One trace over time. The runs must hold that trace's playback alone.
    package func timeline(style: Style) -> String {
        let hasSeveralMatchers = Set(runs.map(\.matcher)).count > 1
        return Timeline(runs.map { ($0.policy, hasSeveralMatchers ? $0.matcher : "", $0.observations[0]) }).text(
            style: style)
    }

    var realTimeTable: Table {
        Table(
            columns: [
                Table.Column("policy", isNumeric: false), Table.Column("same queries"),
                Table.Column("p50", group: "query off by ms"), Table.Column("p95", group: "query off by ms"),
                Table.Column("virtual", group: "target ms p50"), Table.Column("real", group: "target ms p50"),
            ],
            rows: realTime.map { replay in
                [
                    name(of: replay.virtual), "\(replay.sameQueries) of \(replay.virtual.summary.traceCount)",
                    replay.queryDistance.p50.cell(decimals: 1), replay.queryDistance.p95.cell(decimals: 1),
                    replay.virtual.medianTime.cell(), replay.real.medianTime.cell(),
                ]
            })
    }
}

extension Trace.Origin {
    fileprivate var phrase: String {
        switch self {
        case .person: "typed by a person"
        case .script: "typed by a script into a real IME"
        case .synthetic: "synthetic"
        case .unknown: "of unknown origin"
        }
    }
}

extension Double? {
    func cell(decimals: Int = 0) -> String { self?.grouped(decimals: decimals) ?? "-" }
}

extension Double {
    var inMilliseconds: String { grouped() + " ms" }
}
