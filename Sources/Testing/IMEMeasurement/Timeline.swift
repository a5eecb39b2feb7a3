import IMEMatching
import IMEPolicy
import IMESupport

/// One search over time: each key, the field, and what each search box sent and showed.
package struct Timeline {
    package typealias Column = (title: String, group: String, seen: Observation)

    private let columns: [Column]

    /// The observations are of one trace, and have their details and moments.
    package init(_ columns: [Column]) { self.columns = columns }

    package func text(style: Style) -> String {
        guard let first = columns.first?.seen else { return "" }
        let title = "Trace \(first.typing.id)" + (first.typing.target.map { ", target \($0)" } ?? "") + "."
        let legend = "ms count from the first event. ↑ a query is sent. ★ the target is on screen. +n more rows."
        let tables = columns.batches(of: 3).map {
            Self.table(first.details?.moments ?? [], Array($0)).text(style: style)
        }
        return ([title.printable.wrapped() + "\n" + style.dim(legend) + "\n"] + tables).joined(separator: "\n")
    }

    private static func table(_ moments: [Moment], _ boxes: [Column]) -> Table {
        let edits = Dictionary(grouping: moments, by: \.time)
        let sent = boxes.map { box in
            Dictionary(box.seen.sent.map { ($0.time, sentCell($0.request, box.seen, at: $0.time)) }) { $1 }
        }
        let shown = boxes.map {
            Dictionary($0.seen.shown.map { ($0.screen.time, cell($0.screen, names: $0.names)) }) { $1 }
        }
        let times = Set(edits.keys).union(sent.flatMap(\.keys)).union(shown.flatMap(\.keys)).sorted()
        let rows = times.flatMap { time -> [[String]] in
            let screens = boxes.indices.map {
                [sent[$0][time], shown[$0][time]].compactMap { $0 }.joined(separator: " ")
            }
            let typed =
                edits[time]?.map { [$0.cause.printable.truncated(toWidth: 9), Self.fieldCell($0)] } ?? [["", ""]]
            return typed.indices.map {
                [(time - times[0]).grouped()] + typed[$0] + ($0 == typed.count - 1 ? screens : screens.map { _ in "" })
            }
        }
        let columns = boxes.map { Table.Column($0.title, group: $0.group, isNumeric: false) }
        return Table(
            columns: [
                Table.Column("ms"), Table.Column("key", isNumeric: false), Table.Column("field", isNumeric: false),
            ] + columns, rows: rows)
    }

    /// The text is spelt out only where it is not the field's.
    private static func sentCell(_ request: SearchRequest, _ seen: Observation, at time: Double) -> String {
        let field = seen.details?.moments.last { $0.time <= time }?.searchedField.text
        return "↑" + (request.text == field ? "" : request.text.printable.truncated(toWidth: 12))
    }

    /// The end of a long text is kept, since that is where the typing is.
    private static func fieldCell(_ moment: Moment) -> String {
        let tokens = (moment.scope.map { "(\($0.label))" } ?? "") + moment.tokens.map { "<\($0.label)>" }.joined()
        let text = tokens.printable + Style.plain.field(moment.field)
        return String(String(text.suffix(40).reversed()).truncated(toWidth: 24).reversed())
    }

    private static func cell(_ screen: Observation.Screen, names: [String]) -> String {
        guard let first = names.first else { return screen.text == .empty ? "(cleared)" : "(no rows)" }
        let mark = screen.targetRow != nil ? "★" : ""
        let more = names.count > 1 ? " +\(names.count - 1)" : ""
        return mark + first.printable.truncated(toWidth: 15 - mark.count - more.count) + more
    }
}

extension Timeline {
    /// The runs must hold one trace's playback alone.
    package init(runs: [Run]) {
        let hasSeveralMatchers = Set(runs.map(\.matcher)).count > 1
        self.init(runs.map { ($0.policy, hasSeveralMatchers ? $0.matcher : "", $0.observations[0]) })
    }
}
