/// Cells that line up on a terminal, wide characters included.
package struct Table {
    package struct Column {
        let title: String
        /// A heading shared with its neighbours.
        let group: String
        let isNumeric: Bool

        package init(_ title: String, group: String = "", isNumeric: Bool = true) {
            self.title = title
            self.group = group
            self.isNumeric = isNumeric
        }

        var fullTitle: String { group.isEmpty ? title : "\(group) \(title)" }
    }

    package static let pageWidth = 100
    let columns: [Column]
    let rows: [[String]]

    package init(columns: [Column], rows: [[String]]) {
        self.columns = columns
        self.rows = rows.map { $0.map(\.printable) }
    }

    /// A first cell that would make the table too wide gets a line of its own.
    package func text(style: Style) -> String {
        var widths = columns.indices.map { index in
            rows.map(\.[index].displayWidth).reduce(columns[index].title.displayWidth, max)
        }
        let groups = columns.indices.filter { $0 == 0 || columns[$0].group != columns[$0 - 1].group }.map { start in
            start..<start + columns[start...].prefix { $0.group == columns[start].group }.count
        }
        func width(of span: Range<Int>) -> Int { widths[span].reduce(0, +) + 2 * (span.count - 1) }
        for span in groups {
            widths[span.lowerBound] += max(0, columns[span.lowerBound].group.displayWidth - width(of: span))
        }
        widths[0] = min(widths[0], max(12, Self.pageWidth - width(of: columns.indices) + widths[0]))
        func line(_ cells: [String]) -> String {
            let overflows = cells[0].displayWidth > widths[0] && cells.count > 1
            let padded = cells.indices.map {
                ($0 == 0 && overflows ? "" : cells[$0]).padded(to: widths[$0], alignsRight: columns[$0].isNumeric)
            }
            return (overflows ? cells[0] + "\n" : "") + padded.joined(separator: "  ").withoutTrailingSpaces
        }
        let groupTitles = groups.map { columns[$0.lowerBound].group.padded(to: width(of: $0), alignsRight: true) }
        let groupLine = groupTitles.joined(separator: "  ").withoutTrailingSpaces
        let heading = [groupLine, line(columns.map(\.title))].filter { !$0.isEmpty }
        return (heading.map(style.bold) + rows.map(line)).joined(separator: "\n") + "\n"
    }

    package var markdown: String {
        let lines =
            [columns.map(\.fullTitle), columns.map { $0.isNumeric ? "--:" : "---" }]
            + rows.map { $0.map(\.escapedForMarkdown) }
        return lines.map { "| " + $0.joined(separator: " | ") + " |\n" }.joined()
    }

    package var html: String {
        func row(_ cells: [String], tag: String) -> String {
            let elements = zip(cells, columns).map { cell, column in
                let alignment = column.isNumeric ? "" : #" class="text""#
                let title = column.fullTitle.escapedForMarkup
                return "<\(tag)\(alignment) data-title=\"\(title)\">\(cell.escapedForMarkup)</\(tag)>"
            }
            return "<tr>" + elements.joined() + "</tr>\n"
        }
        return "<table>\n" + row(columns.map(\.fullTitle), tag: "th") + rows.map { row($0, tag: "td") }.joined()
            + "</table>"
    }
}
