import IMEMatching
import IMEPolicy
import IMESupport

extension SourceTable {
    init(queryLog file: TextFile, options: Catalog.Options) throws {
        let file = try file.analyticsSection() ?? file
        if options.nameColumn == nil, let counted = try file.countedLines() {
            try self.init(fileName: file.name, header: ["query", "count"], rows: counted.rows)
            hasMadeUpHeader = true
            warnings = [InputWarning("took the number at the \(counted.side) of each line for its count")]
        } else {
            self.init(fileName: file.name, cells: try DelimitedTable(file: file, delimiter: options.delimiter))
        }
    }
}

extension TextFile {
    /// Google Analytics writes several tables, each under lines that start with #. This keeps the one with queries, on
    /// the lines where it was. Nil for any other file.
    fileprivate func analyticsSection() throws -> TextFile? {
        guard bytes.drop(while: { $0 <= 0x22 }).starts(with: "# ".utf8) else { return nil }
        var sections = [[Line]()]
        var isAfterGap = true
        for line in try lines() {
            let mark = bytes[line.range].first { !" \t\",;".utf8.contains($0) }
            // Further down a table, a line that starts with # is a search for a hashtag.
            let isComment = mark == UInt8(ascii: "#") && isAfterGap
            if isComment && sections.last?.isEmpty == false { sections.append([]) }
            isAfterGap = isComment || mark == nil
            if !isAfterGap { sections[sections.count - 1].append(line) }
        }
        let headed = sections.first { section in
            section.prefix(5).contains { line in
                Header.queryColumn(in: text(of: line).prefix(1000).split { ",\t;\"".contains($0) }.map(String.init))
                    != nil
            }
        }
        guard let section = headed ?? sections.first, let first = section.first, let last = section.last else {
            return nil
        }
        let above = [UInt8](repeating: 0x0A, count: first.number - 1)
        return try TextFile(name: name, utf8: above + bytes[first.range.lowerBound..<last.range.upperBound])
    }

    /// Where every line is `1000 すし`, as `uniq -c` writes it, or `すし 1000`. The query may be empty, or hold anything.
    fileprivate func countedLines() throws -> (side: String, rows: [(line: Int, cells: [String])])? {
        let lines = try lines().filter { !isBlank($0) }
        func split(countLeads: Bool) -> [(line: Int, cells: [String])]? {
            var rows: [(line: Int, cells: [String])] = []
            for line in lines {
                let text = text(of: line).trimmed.unicodeScalars
                let gap =
                    countLeads ? text.firstIndex(of: " ") ?? text.endIndex : text.lastIndex(of: " ") ?? text.startIndex
                let head = String(text[..<gap]).trimmed
                let tail = String(text[gap...]).trimmed
                let (count, query) = countLeads ? (head, tail) : (tail, head)
                guard UInt(count) != nil else { return nil }
                rows.append((line.number, [query.nfc, count]))
            }
            return rows
        }
        guard let first = lines.first else { return nil }
        // uniq pads its counts. Without that, a delimiter on every line makes it a table.
        let isPadded = bytes[first.range.lowerBound] == 0x20
        let isTable = ",\t;".utf8.contains { mark in lines.allSatisfy { bytes[$0.range].contains(mark) } }
        if isPadded || (lines.count > 1 && !isTable), let rows = split(countLeads: true),
            rows.contains(where: { !$0.cells[0].isEmpty })
        {
            return ("start", rows)
        }
        guard lines.count > 1, !isTable, let rows = split(countLeads: false),
            rows.contains(where: { !$0.cells[0].isEmpty })
        else { return nil }
        return ("end", rows)
    }
}
