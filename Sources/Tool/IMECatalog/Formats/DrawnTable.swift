import IMEMatching
import IMEPolicy
import IMESupport

extension SourceTable {
    /// A table with bars between its cells, as psql, mysql, sqlite3 and Markdown write it. Nil for any other file.
    init?(drawn file: TextFile) throws {
        let head = String(decoding: file.bytes.prefix(1 << 14), as: UTF8.self).split(separator: "\n").prefix(8)
            .map { String($0).withPlainBars.trimmed }.filter { !$0.isEmpty }
        let tail = String(decoding: file.bytes.suffix(100), as: UTF8.self).split(separator: "\n")
        let hasFooter = tail.contains { String($0).isRowCount }
        let rule = head.firstIndex(where: \.isRule)
        // mysql draws a rule above the header too.
        let headerIndex = rule.map { $0 + 2 < head.count && head[$0 + 2].isRule ? $0 + 1 : $0 - 1 } ?? 0
        guard head.indices.contains(headerIndex) else { return nil }
        let header = head[headerIndex]
        let hasBorder = header.hasPrefix("|")
        let names = header.cellsBetweenBars(hasBorder: hasBorder, expecting: nil)
        if rule == nil {
            // Without a rule, the bars might stand between one cell's tags.
            let isKnown = hasFooter || Header.nameColumn(in: names) != nil || Header.queryColumn(in: names) != nil
            guard names.count > 1, isKnown, !header.contains(where: ",\t;".contains) else { return nil }
        } else if !header.contains("|") && !hasFooter {
            return nil
        }

        let lines = try file.lines().map { (number: $0.number, text: file.text(of: $0).withPlainBars.trimmed) }
            .drop { $0.text != header }.filter { !$0.text.isEmpty && !$0.text.isRule && !$0.text.isRowCount }
        // What follows the last bar is the program's own remark, such as the time it took.
        let end = lines.lastIndex { $0.text.contains("|") || !header.contains("|") } ?? -1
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

    fileprivate var isRule: Bool {
        count { "-─".contains($0) } >= 2 && count > 2
            && unicodeScalars.allSatisfy { "-+|: ".unicodeScalars.contains($0) || ("─"..."╿").contains($0) }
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
