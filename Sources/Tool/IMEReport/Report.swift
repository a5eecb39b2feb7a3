import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// The results of a bench or a sweep, ready to be written in any format.
package struct Report {
    package let study: Study
    /// Where the traces and rows came from, and any assumption made.
    let sources: [Phrase]
    /// The language of all that people read. JSON and CSV do not change with it.
    package var language = Language.english
    package var realTime: [RealTimeReplay] = []
    /// Whether JSON gives each trace, which needs the runs' observations.
    package var listsTraces = false
    /// Whether the terminal gets only the last matcher's table.
    package var isBrief = false
    /// The runs that JSON and CSV list. They are all of the runs unless the caller removes some.
    package var listedRuns: [Run]
    private let tracesWithoutTarget: Int

    package init(_ study: Study, sources: [Phrase] = []) {
        self.study = study
        self.sources = sources
        listedRuns = study.runs
        tracesWithoutTarget = study.simulation.corpus.traces.count { $0.target == nil }
    }

    /// A sweep's choice, unless it is no better than today.
    package var recommendation: Run? { sweep == nil ? nil : advice.choice }

    package var runs: [Run] { study.runs }
    var sweep: Sweep? { study.sweep }
    var advice: Advice { study.advice }
    var simulation: Simulation { study.simulation }
    var typist: Typist { advice.goal.typist }
    var hasTargets: Bool { tracesWithoutTarget < simulation.corpus.count }
    var hasFailures: Bool { runs.contains { $0.summary.failedQueries > 0 } }

    /// Traces that have a target and never show it.
    func neverCount(in run: Run) -> Int { run.summary[.target].missing - tracesWithoutTarget }

    /// The policy, and the matcher too where there are several.
    func name(of run: Run) -> Phrase {
        guard simulation.backends.count > 1, run.policy != run.matcher else { return Phrase(run.policy, run.policy) }
        return VerdictLine.withMatcher(["policy": run.policy, "matcher": run.matcher])
    }

    var setting: Phrase {
        let origins = simulation.corpus.origins.map { $0.origin.line(["count": $0.count.grouped]) }
        let untargeted = tracesWithoutTarget > 0 ? [LabelLine.untargeted(["count": tracesWithoutTarget.grouped])] : []
        let setting = LabelLine.setting([
            "origins": (origins + untargeted).listed, "latency": latency, "visible": simulation.visibleRows.grouped,
            "notice": simulation.attention.notice.plain + " ms", "perRow": simulation.attention.perRow.plain + " ms",
        ])
        return (sources + [setting]).paragraph
    }

    private var latency: Phrase {
        var phrase = LabelLine.asMeasured()
        let isOutsideBackend = simulation.backends[0].index == nil
        if let given = simulation.latency ?? (isOutsideBackend ? nil : .standard) {
            let median = given.median.plain + " ms"
            let p95 = given.p95.plain + " ms"
            phrase = median == p95 ? Phrase(median, median) : LabelLine.varyingLatency(["median": median, "p95": p95])
            if given.perRow > 0 { phrase = LabelLine.latencyPerRow(["latency": phrase, "perRow": given.perRow.plain]) }
        }
        return simulation.latencyTable.isEmpty ? phrase : LabelLine.latencyTable(["latency": phrase])
    }
}

extension Trace.Origin {
    fileprivate var line: LabelLine {
        switch self {
        case .person: .person
        case .script: .script
        case .synthetic: .synthetic
        case .unknown: .unknownOrigin
        }
    }
}
