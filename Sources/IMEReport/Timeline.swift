import IMECore
import IMELayout
import IMESimulation
import IMEThreads
import IMETrace

extension Report {
    /// One trace over time: each key, the field, and each run's screen. The runs must hold that trace's history alone.
    package func timeline(of trace: Trace, style: Style) throws -> String {
        let moments = try simulation.makePlayer().moments(of: trace)
        let title = "Trace \(trace.id)" + (trace.target.map { ", target \($0)" } ?? "") + "."
        let legend = "ms count from the first event. ↑ a query is sent. ★ the target is on screen. +n more rows."
        let tables = runs.batches(of: 3).map { timelineTable(moments, Array($0)).text(style: style) }
        return ([title.printable.wrapped() + "\n" + style.dim(legend) + "\n"] + tables).joined(separator: "\n")
    }

    private func timelineTable(_ moments: [Moment], _ runs: [Run]) -> Table {
        let histories = runs.map { $0.histories[0] }
        let edits = Dictionary(grouping: moments, by: \.time)
        let sent = histories.map { Set($0.sent.map(\.time)) }
        let shown = histories.map { Dictionary($0.screens.map { ($0.time, $0) }) { _, later in later } }
        let times = Set(edits.keys).union(sent.joined()).union(shown.flatMap(\.keys)).sorted()
        let rows = times.flatMap { time -> [[String]] in
            let screens = runs.indices.map { index in
                ([sent[index].contains(time) ? "↑" : nil, shown[index][time].map(Self.cell)] as [String?]).compactMap {
                    $0
                }.joined(separator: " ")
            }
            let typed =
                edits[time]?.map { [$0.cause.printable.truncated(toWidth: 9), Self.fieldCell($0)] } ?? [["", ""]]
            return typed.indices.map {
                [(time - times[0]).grouped()] + typed[$0] + ($0 == typed.count - 1 ? screens : screens.map { _ in "" })
            }
        }
        let columns = runs.map {
            Table.Column($0.policy, group: simulation.backends.count > 1 ? $0.matcher : "", isNumeric: false)
        }
        return Table(
            columns: [
                Table.Column("ms"), Table.Column("key", isNumeric: false), Table.Column("field", isNumeric: false),
            ] + columns, rows: rows)
    }

    /// The end of a long text is kept, since that is where the typing is.
    private static func fieldCell(_ moment: Moment) -> String {
        let tokens = (moment.scope.map { "(\($0.label))" } ?? "") + moment.tokens.map { "<\($0.label)>" }.joined()
        let text = tokens.printable + Style(isEnabled: false).field(moment.field)
        return String(String(text.suffix(40).reversed()).truncated(toWidth: 24).reversed())
    }

    private static func cell(_ screen: Run.Screen) -> String {
        guard let first = screen.names.first else { return screen.request.isEmpty ? "(cleared)" : "(no rows)" }
        let (mark, more) = (screen.showsTarget ? "★" : "", screen.names.count > 1 ? " +\(screen.names.count - 1)" : "")
        return mark + first.printable.truncated(toWidth: 15 - mark.count - more.count) + more
    }
}
