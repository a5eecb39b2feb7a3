import IMEIO

/// Whether output may use bold, dim and underline.
package struct Style: Sendable {
    private let isEnabled: Bool

    package init(isEnabled: Bool) { self.isEnabled = isEnabled }

    package func bold(_ text: String) -> String { wrap(text, in: 1) }
    package func dim(_ text: String) -> String { wrap(text, in: 2) }

    /// Marked text is underlined as in a real field, or else stands in brackets.
    package func field(_ state: FieldState) -> String {
        let marked = state.marked.printable
        return state.before.printable + (isEnabled ? wrap(marked, in: 4) : marked.isEmpty ? "" : "[\(marked)]")
            + state.after.printable
    }

    private func wrap(_ text: String, in code: Int) -> String {
        isEnabled && !text.isEmpty ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}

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
        for span in groups { widths[span.lowerBound] += max(0, columns[span.lowerBound].group.count - width(of: span)) }
        widths[0] = min(widths[0], max(12, Self.pageWidth - width(of: columns.indices) + widths[0]))
        func line(_ cells: [String]) -> String {
            let overflows = cells[0].displayWidth > widths[0] && cells.count > 1
            let padded = cells.indices.map {
                ($0 == 0 && overflows ? "" : cells[$0]).padded(to: widths[$0], alignsRight: columns[$0].isNumeric)
            }
            return (overflows ? cells[0] + "\n" : "") + padded.joined(separator: "  ").withoutTrailingSpaces
        }
        let groupLine = groups.map { columns[$0.lowerBound].group.padded(to: width(of: $0), alignsRight: true) }.joined(
            separator: "  ")
        let heading = [groupLine.withoutTrailingSpaces, line(columns.map(\.title))].filter { !$0.isEmpty }.map(
            style.bold)
        return (heading + rows.map(line)).joined(separator: "\n") + "\n"
    }

    var markdown: String {
        let lines =
            [columns.map(\.fullTitle), columns.map { $0.isNumeric ? "--:" : "---" }]
            + rows.map { $0.map(\.escapedForMarkdown) }
        return lines.map { "| " + $0.joined(separator: " | ") + " |\n" }.joined()
    }

    var html: String {
        func row(_ cells: [String], tag: String) -> String {
            "<tr>"
                + zip(cells, columns).map {
                    "<\(tag)\($1.isNumeric ? "" : " class=\"text\"")>\($0.escapedForMarkup)</\(tag)>"
                }.joined() + "</tr>\n"
        }
        return "<table>\n" + row(columns.map(\.fullTitle), tag: "th") + rows.map { row($0, tag: "td") }.joined()
            + "</table>"
    }
}

extension String {
    package func padded(to width: Int, alignsRight: Bool = false) -> String {
        let padding = String(repeating: " ", count: max(0, width - displayWidth))
        return alignsRight ? padding + self : self + padding
    }

    /// Broken at spaces into lines that fit the page, each after the first starting with `indent` spaces.
    package func wrapped(indent: Int = 0) -> String {
        var lines = [""]
        for word in split(separator: " ").map(String.init) {
            let line = lines[lines.count - 1]
            if line.isEmpty || indent + line.displayWidth + 1 + word.displayWidth <= Table.pageWidth {
                lines[lines.count - 1] += (line.isEmpty ? "" : " ") + word
            } else {
                lines.append(word)
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }

    package var withoutTrailingSpaces: String { String(dropLast(reversed().prefix { $0 == " " }.count)) }

    var escapedForMarkdown: String {
        printable.unicodeScalars.map { "\\`*_[]<>|&~#".unicodeScalars.contains($0) ? "\\" + String($0) : String($0) }
            .joined()
    }
}
