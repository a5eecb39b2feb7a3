import IMEMeasurement
import IMEPolicy
import IMESupport

extension Report {
    private typealias Cell = (column: Table.Column, text: (Run) -> String)

    func column(_ title: LabelLine, group: LabelLine? = nil, isNumeric: Bool = true) -> Table.Column {
        Table.Column(title.text(in: language), group: group?.text(in: language) ?? "", isNumeric: isNumeric)
    }

    /// Every run with every column, for Markdown and HTML.
    var table: Table {
        let matcher: Cell = (column(.matcher, isNumeric: false), { $0.matcher })
        let mark: Cell = (column(.frontier), frontierMark)
        let cells = [policyCell, matcher] + percentiles(of: .target, under: .target) + costs + watching
        return table(
            of: runs,
            cells + percentiles(of: .response, under: .response) + troubles(in: nil) + (sweep == nil ? [] : [mark]))
    }

    /// A table for each matcher, without the columns that hold only zeros, so that it fits a terminal.
    var narrowTables: [(matcher: String, table: Table)] {
        runs.map(\.matcher).withoutRepeats.map { matcher in
            let own = runs.filter { $0.matcher == matcher }
            let lag: Cell = (column(.responseP95), { $0.summary[.response].p95.cell() })
            let cells = [policyCell] + percentiles(of: .target, under: .target) + costs + watching + [lag]
            return (
                matcher,
                table(of: own, cells + troubles(in: own) + (sweep == nil ? [] : [(Table.Column(""), frontierMark)]))
            )
        }
    }

    var legend: Phrase { ([LabelLine.legend()] + (sweep == nil ? [] : [LabelLine.frontierMark()])).paragraph }

    var realTimeTable: Table {
        let offBy = LabelLine.queryOffBy.text(in: language)
        let target = LabelLine.target.text(in: language) + " p50"
        return Table(
            columns: [
                column(.policy, isNumeric: false), column(.sameQueries), Table.Column("p50", group: offBy),
                Table.Column("p95", group: offBy), Table.Column(LabelLine.virtual.text(in: language), group: target),
                Table.Column(LabelLine.real.text(in: language), group: target),
            ],
            rows: realTime.map { replay in
                [
                    name(of: replay.virtual).text(in: language),
                    "\(replay.sameQueries)/\(replay.virtual.summary.traceCount)",
                    replay.queryDistance.p50.cell(decimals: 1), replay.queryDistance.p95.cell(decimals: 1),
                    replay.virtual.medianTime.cell(), replay.real.medianTime.cell(),
                ]
            })
    }

    private func table(of runs: [Run], _ cells: [Cell]) -> Table {
        Table(columns: cells.map(\.column), rows: runs.map { run in cells.map { $0.text(run) } })
    }

    private var policyCell: Cell { (column(.policy, isNumeric: false), { $0.policy }) }

    private func percentiles(of metric: Metric, under group: LabelLine) -> [Cell] {
        [
            (Table.Column("p50", group: group.text(in: language)), { $0.summary[metric].p50.cell() }),
            (Table.Column("p95", group: group.text(in: language)), { $0.summary[metric].p95.cell() }),
        ]
    }

    private var costs: [Cell] {
        [
            (column(.queries), { $0.summary[.queries].mean.cell(decimals: 1) }),
            (column(.rows), { $0.summary[.rowsFetched].mean.cell() }),
        ]
    }

    private var watching: [Cell] {
        [
            (column(.pick, group: .watching), { $0.summary[.pick].p50.cell() }),
            (column(.queries, group: .watching), { $0.summary[.queriesToPick].mean.cell(decimals: 1) }),
        ]
    }

    /// With `shown`, a count that is zero in all of those runs is left out.
    private func troubles(in shown: [Run]?) -> [Cell] {
        let counts: [(LabelLine, (Run) -> Int)] =
            [(.never, neverCount), (.stale, { $0.summary.endsStale })]
            + (hasFailures ? [(.failed, { $0.summary.failedQueries })] : [])
        let means: [Cell] = [
            (column(.blanks), { $0.summary[.blanks].mean.cell(decimals: 1) }),
            (column(.empty), { $0.summary[.empty].mean.cell() }),
        ]
        return means
            + counts.filter { _, count in shown?.contains { count($0) > 0 } ?? true }.map { title, count -> Cell in
                (column(title), { count($0).grouped })
            }
    }

    private func frontierMark(_ run: Run) -> String {
        runs.firstIndex(where: run.isSame).flatMap { sweep?.frontier[$0] } == true ? "*" : ""
    }
}
