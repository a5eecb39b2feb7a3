import IMECore
import IMEFiles
import IMEUnicode

/// Where a table's header, names and readings are. It stops and names the flag where it would have to guess.
struct CatalogLayout {
    private(set) var headerRow: Int?
    private(set) var firstDataRow = 0
    /// Without a header, columns are called by their numbers.
    private(set) var headers: [String] = []
    private(set) var name = 0
    private(set) var reading: Int?
    private(set) var weight: Int?
    private(set) var draw: Int?
    private(set) var searched: [Int] = []
    /// Columns of kana that might be the readings, when none is known to be.
    private(set) var unusedKanaColumns: [String] = []
    private(set) var notes: [String] = []

    init(table: DelimitedTable, options: Catalog.Options) throws(InputError) {
        let sample = TableSample(table)
        headerRow = options.hasHeader == false ? nil : Self.recognisedHeader(in: sample, options: options)
        if headerRow == nil { guessHeader(in: sample, table: table, options: options) }
        if let headerRow { firstDataRow = headerRow + 1 }
        let width = max(headerRow.map(table.width) ?? sample.usualWidth, 1)
        headers = (0..<width).map { column in
            headerRow.map { table[$0, column] }.flatMap { $0.isEmpty ? nil : $0 } ?? String(column + 1)
        }
        let contents = sample.contents(from: firstDataRow, width: width)
        reading = try options.readingColumn.map(column)
        if let known = try options.nameColumn.map(column) ?? Header.nameColumn(in: headers) {
            name = known
            reading = reading ?? Header.readingColumn(in: headers, ofName: known)
            if options.readingColumn == nil { checkReadingColumn(against: contents) }
            if headerRow == nil && options.hasHeader == nil {
                notes.append("took the first row for data; use --header yes if it is a header")
            }
        } else {
            reading = reading ?? Header.readingColumn(in: headers, ofName: nil)
            try guessColumns(from: contents, in: table)
        }
        if options.weightColumn != "none" {
            weight = try options.weightColumn.map(column) ?? Header.weightColumn(in: headers)
        }
        if options.isQueryList {
            weight = weight ?? Header.countColumn(in: headers)
            if weight == nil { weight = try onlyOtherColumn(contents) }
        }
        if options.drawColumn != "none" { draw = try options.drawColumn.map(column) ?? weight }
        searched = try options.searchColumns.map(column)
    }

    /// Finds a reading column that the header does not plainly name, and doubts one that may be another column's.
    private mutating func checkReadingColumn(against contents: [TableSample.Content]) {
        if let reading {
            guard reading > 0, reading - 1 != name, contents[reading - 1] == .text,
                !Header.key(headers[reading]).hasPrefix(Header.key(headers[name]))
            else { return }
            return notes.append(
                "took \(headers[reading]) for the readings of \(headers[name]), though it follows \(headers[reading - 1]); "
                    + "--name-column and --reading-column say otherwise")
        }
        let kana = contents.indices.filter { contents[$0] == .kana && $0 != name }
        let likely = kana.filter { headerRow == nil || Header.mentionsReading(headers[$0]) }
        reading = likely.count == 1 ? likely[0] : likely.first { $0 == name + 1 && headerRow != nil }
        if reading == nil { unusedKanaColumns = kana.map { headers[$0] } }
    }

    private func onlyOtherColumn(_ contents: [TableSample.Content]) throws(InputError) -> Int? {
        let others = contents.indices.filter { $0 != name && $0 != reading && contents[$0] != .empty }
        let numeric = others.filter { contents[$0] == .number }
        guard others.count <= 1 || numeric.count == 1 else {
            throw InputError("cannot tell which column holds the counts; head it count")
        }
        return numeric.first ?? others.first
    }

    private func column(_ text: String) throws(InputError) -> Int {
        if let number = Int(text), headers.indices.contains(number &- 1) { return number - 1 }
        if let index = headers.firstIndex(of: text) ?? headers.map(Header.key).firstIndex(of: Header.key(text)) {
            return index
        }
        if Int(text) != nil { throw InputError("there is no column \(text); columns run from 1 to \(headers.count)") }
        throw .unknown("column", text, among: headers)
    }

    /// The first row that names its columns in a way we know, if what stands above it could be a title.
    private static func recognisedHeader(in sample: TableSample, options: Catalog.Options) -> Int? {
        let wanted = [options.nameColumn, options.readingColumn].compactMap { $0 }.filter { Int($0) == nil }.map(
            Header.key)
        return sample.rows.indices.prefix(30).first { row in
            let cells = sample.rows[row]
            if !wanted.isEmpty { return cells.contains { wanted.contains(Header.key($0)) } }
            let name = Header.nameColumn(in: cells)
            let reading = Header.readingColumn(in: cells, ofName: name)
            let hasReading = reading != nil
            if let reading, name != nil {
                // Rows above it that have readings of their own are data, not a title.
                return !sample.rows[..<row].contains {
                    $0.count > max(reading, 1) && TableSample.Content($0[reading]) == .kana
                }
            }
            guard name != nil || (hasReading && sample.usualFilled > 1) else { return false }
            // 名前 far down a list of words is one of the words.
            if sample.usualFilled == 1 {
                return row == 0 || (row < 4 && (sample.followsBlank[row] || Header.key(cells[0]) == "name"))
            }
            return sample.filled(row) > 1 && (0..<row).allSatisfy { sample.filled($0) < sample.filled(row) }
        }
    }

    private mutating func guessHeader(in sample: TableSample, table: DelimitedTable, options: Catalog.Options) {
        if options.hasHeader == false { return }
        let titles = sample.rows.indices.prefix { sample.filled($0) == 1 && sample.usualFilled > 1 }
        // `りんご,` is a row without its reading, unless a blank line sets it apart.
        if !titles.isEmpty, sample.followsBlank[titles.upperBound] || sample.rows[0].count < sample.usualWidth {
            firstDataRow = titles.upperBound
            notes.append("took \(quoted(sample.rows[0].joined())) for a title; use --header no if it is a row")
        }
        let below = sample.contents(from: firstDataRow + 1, width: sample.usualWidth)
        let standsOut = below.indices.contains { column in
            let cell = table[firstDataRow, column]
            return [.kana, .number].contains(below[column]) && TableSample.Content(cell) == .text
        }
        let hasNumbers = sample.rows[firstDataRow].contains { TableSample.Content($0) == .number }
        let namesColumns = [options.nameColumn, options.readingColumn].contains { $0 != nil && Int($0 ?? "") == nil }
        if options.hasHeader == true || namesColumns || (standsOut && !hasNumbers && sample.usualFilled > 1) {
            headerRow = firstDataRow
        }
    }

    private mutating func guessColumns(from contents: [TableSample.Content], in table: DelimitedTable)
        throws(InputError)
    {
        let free = contents.indices.filter { $0 != reading }
        let (text, kana) = (free.filter { contents[$0] == .text }, free.filter { contents[$0] == .kana })
        if free.count == 1 {
            name = free[0]
        } else if text.count == 1 && kana.count <= 1 {
            (name, reading) = (text[0], reading ?? kana.first)
        } else if text.isEmpty && (1...2).contains(kana.count) {
            (name, reading) = (kana[0], reading ?? kana.dropFirst().first)
        } else if let first = text.first, first + 1 == reading ?? kana.first {
            (name, reading) = (first, first + 1)
        } else {
            let first = headerRow ?? firstDataRow
            let choices = (text + kana).sorted().prefix(8).map { "\($0 + 1) \(quoted(table[first, $0]))" }.joined(
                separator: ", ")
            throw InputError(
                "cannot tell which column holds the names\(choices.isEmpty ? "" : " (\(choices))"); give a header or a number to "
                    + "--name-column and --reading-column, or use --delimiter none for one name a line",
                line: table.line(ofRow: first))
        }
        guard contents.count > 1 else { return }
        notes.append(
            "took column \(headers[name]) for names" + (reading.map { " and \(headers[$0]) for readings" } ?? "")
                + (headerRow == nil ? ", with no header" : "")
                + "; --name-column, --reading-column and --header say otherwise")
    }
}

/// The first rows of a table, and what they are like.
private struct TableSample {
    enum Content {
        case empty, number, kana, text

        init(_ cell: String) {
            let scalars = cell.folded.unicodeScalars
            let isKana = scalars.contains(where: \.isKana) && !scalars.contains { $0.isKanji || $0.isASCIILetter }
            self = cell.isEmpty ? .empty : isKana ? .kana : Double(cell: cell) != nil ? .number : .text
        }
    }

    let rows: [[String]]
    let followsBlank: [Bool]
    let usualWidth: Int
    /// How many cells of a row are usually not empty.
    let usualFilled: Int

    init(_ table: DelimitedTable) {
        rows = (0..<min(table.rowCount, 200)).map { table.cells(inRow: $0).map { String($0.prefix(200)) } }
        followsBlank = rows.indices.map { $0 > 0 && table.line(ofRow: $0) > table.line(ofRow: $0 - 1) + 1 }
        usualWidth = rows.map(\.count).sorted()[rows.count / 2]
        usualFilled = rows.map { $0.count { !$0.isEmpty } }.sorted()[rows.count / 2]
    }

    func filled(_ row: Int) -> Int { rows[row].count { !$0.isEmpty } }

    /// What nine in ten of each column's filled cells are.
    func contents(from start: Int, width: Int) -> [Content] {
        (0..<width).map { column in
            let cells = rows.dropFirst(start).filter { column < $0.count }.map { Content($0[column]) }.filter {
                $0 != .empty
            }
            if cells.isEmpty { return .empty }
            return [Content.number, .kana].first { kind in cells.count { $0 == kind } * 10 >= cells.count * 9 } ?? .text
        }
    }
}
