import IMEMatching

extension TableSample {
    /// The first row that names its columns in a way we know, if what stands above it could be a title.
    func recognisedHeader(options: Catalog.Options) -> Int? {
        let wanted = options.givenColumns.filter { Int($0) == nil }.map(Header.key)
        return rows.indices.prefix(30).first { row in
            if !wanted.isEmpty { return rows[row].contains { wanted.contains(Header.key($0)) } }
            return (options.isQueryList && headsQueries(row)) || headsNames(row, options: options)
        }
    }

    private func headsQueries(_ row: Int) -> Bool {
        let isFull = filled(row) > 1 && filled(row) >= usualFilled
        return isFull && row + 1 < rows.count && Header.queryColumn(in: rows[row]) != nil
            && !rows[row].contains { Content($0) == .number }
    }

    private func headsNames(_ row: Int, options: Catalog.Options) -> Bool {
        let cells = rows[row]
        let name = Header.nameColumn(in: cells, options: options)
        let reading = Header.readingColumn(in: cells, ofName: name)
        if let reading, name != nil {
            // Rows above it that have readings of their own are data, not a title.
            return !rows[..<row].contains { $0.count > max(reading, 1) && Content($0[reading]) == .kana }
        }
        guard name != nil || (reading != nil && usualFilled > 1) else { return false }
        // 名前 far down a list of words is one of the words.
        if usualFilled == 1 { return row == 0 || (row < 4 && (followsBlank[row] || Header.key(cells[0]) == "name")) }
        return filled(row) > 1 && (0..<row).allSatisfy { filled($0) < filled(row) }
    }
}
