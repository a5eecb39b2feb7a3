import IMEMatching
import IMEPolicy
import IMESupport

extension SourceTable {
    /// A table with bars between its cells, as psql, mysql, sqlite3 and Markdown write it. Nil for any other file.
    init?(drawn file: TextFile) throws {
        let sample = String(decoding: file.bytes.prefix(1 << 14), as: UTF8.self).split(separator: "\n").prefix(200)
            .map { String($0).withPlainBars.trimmed }.filter { !$0.isEmpty }
        let head = sample.prefix(8)
        let tail = String(decoding: file.bytes.suffix(100), as: UTF8.self).split(separator: "\n")
        let hasFooter = tail.contains { String($0).isRowCount }
        let rule = head.firstIndex(where: \.isRule)
        // mysql draws a rule above the header too.
        let headerIndex = rule.map { head[$0].startsAtCorner ? $0 + 1 : $0 - 1 } ?? 0
        guard head.indices.contains(headerIndex) else { return nil }
        let header = head[headerIndex]
        let hasBorder = header.hasPrefix("|")
        let names = header.cellsBetweenBars(hasBorder: hasBorder, expecting: nil)
        if let rule {
            // A bare --- between the lines of a list divides no columns.
            let dividesColumns = header.contains("|") && head[rule].contains { !"-─".contains($0) }
            guard dividesColumns || hasFooter else { return nil }
        } else {
            // Without a rule, the bars might stand between one cell's tags, or inside names.
            let isKnown = Header.nameColumn(in: names) != nil || Header.queryColumn(in: names) != nil
            let hasBarsThroughout = sample.count { $0.contains("|") } * 10 >= sample.count * 9
            guard names.count > 1, hasFooter || (isKnown && hasBarsThroughout), !header.contains(where: ",\t;".contains)
            else { return nil }
        }

        // Markdown has one rule, so other dashes between its bars are cells.
        func isDrawing(_ line: String) -> Bool {
            line.isRule && (!line.hasPrefix("|") || line == rule.map { head[$0] })
        }
        let lines = try file.lines().map { (number: $0.number, text: file.text(of: $0).withPlainBars.trimmed) }
            .drop { $0.text != header }.filter { !$0.text.isEmpty && !isDrawing($0.text) && !$0.text.isRowCount }
        // In a program's output, what follows the last bar is its own remark, such as the time it took.
        let mayEndInRemark = (rule != nil || hasFooter) && header.contains("|")
        let end = lines.lastIndex { $0.text.contains("|") || !mayEndInRemark } ?? -1
        self.init(fileName: file.name, cells: DelimitedTable(), hasHeader: true)
        for line in lines.prefix(end + 1) {
            let row = line.text.cellsBetweenBars(hasBorder: hasBorder, expecting: names.count)
            try file.locating { try cells.appendRow(row, line: line.number) }
        }
    }
}

extension String {
    /// psql's last line: `(2 rows)`, or `(2 行)`.
    var isRowCount: Bool {
        let words = trimmed.split(separator: " ")
        return words.count == 2 && words[0].hasPrefix("(") && Int(words[0].dropFirst()) != nil
            && ["row)", "rows)", "行)"].contains(words[1])
    }

    fileprivate var withPlainBars: String { mappingScalars { $0 == "│" ? "|" : $0 } }

    fileprivate var startsAtCorner: Bool { first.map { "+┌┏╭╔".contains($0) } ?? false }

    /// Whether it is a line drawn across the table. `| - | - |` is not: it is a row of empty cells.
    fileprivate var isRule: Bool {
        unicodeScalars.allSatisfy { "-+|: ".unicodeScalars.contains($0) || ("─"..."╿").contains($0) }
            && count > 2 && (contains("--") || contains("──") || contains(":-") || hasPrefix("|-"))
    }

    /// Where there are more bars than expected, only those with a space on each side count.
    fileprivate func cellsBetweenBars(hasBorder: Bool, expecting width: Int?) -> [String] {
        var inner = self[...]
        if hasBorder && inner.hasPrefix("|") { inner.removeFirst() }
        if hasBorder && inner.hasSuffix("|") { inner.removeLast() }
        let cells = inner.split(separator: "|", omittingEmptySubsequences: false).map(\.trimmed)
        guard let width, cells.count > width else { return cells }
        let spaced = " \(inner) ".split(separator: " | ", omittingEmptySubsequences: false)
        guard spaced.count == width else { return cells }
        return spaced.map { $0.trimmed.replacing("\\|", with: "|") }
    }
}
