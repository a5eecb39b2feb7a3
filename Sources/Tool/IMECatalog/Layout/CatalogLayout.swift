import IMEMatching
import IMEPolicy

/// Where a table's header, names and readings are. It stops and names the setting where it would have to guess.
struct CatalogLayout {
    private(set) var headerRow: Int?
    private(set) var firstDataRow = 0
    /// Without a header, columns are called by their numbers.
    private(set) var headers: [String] = []
    /// The headers as the file spells them, for writing it back. They are nil if the file has no header.
    private(set) var savedHeaders: [String]?
    private(set) var name = 0
    private(set) var reading: Int?
    private(set) var weight: Int?
    private(set) var draw: Int?
    /// In a query log, the column that names the row which each search was for.
    private(set) var target: Int?
    private(set) var searched: [Int] = []
    /// Columns of kana that might be the readings, when none is known to be.
    private(set) var unusedKanaColumns: [String] = []
    private(set) var notes: [InputWarning] = []
    private var ignoresReadings = false

    init(table: DelimitedTable, options: Catalog.Options) throws(InputError) {
        let sample = TableSample(table)
        headerRow = options.hasHeader == false ? nil : sample.recognisedHeader(options: options)
        if headerRow == nil { guessHeader(in: sample, table: table, options: options) }
        if let headerRow { firstDataRow = headerRow + 1 }
        let width = max(headerRow.map(table.width) ?? sample.usualWidth, 1)
        headers = (0..<width).map { column in headerRow.map { table[$0, column] } ?? "" }
        savedHeaders = headerRow.map { row in headers.indices.map { table.savedText(row: row, column: $0) } }
        let nameBeforeJoining = Header.nameColumn(in: headers, options: options)
        if let headerRow, options.hasHeader == nil { joinHeaderRows(around: headerRow, in: sample, table: table) }
        headers = headers.enumerated().map { $1.isEmpty ? String($0 + 1) : $1 }
        var contents = sample.contents(from: firstDataRow, width: width)
        // The columns that `keys` added hold kana, but must not be taken for names or readings.
        for column in headers.indices where ["keys", Catalog.guessMarkHeader].contains(headers[column]) {
            contents[column] = .empty
        }

        ignoresReadings = options.readingColumn == "none"
        reading = ignoresReadings ? nil : try options.readingColumn.map(column)
        let usualName = Header.nameColumn(in: headers, options: options) ?? nameBeforeJoining
        if let known = try options.nameColumn.map(column) ?? filledNameColumn(usualName, in: table, options: options) {
            name = known
            reading = reading ?? columnOfGuesses ?? Header.readingColumn(in: headers, ofName: known)
            if options.readingColumn == nil && columnOfGuesses == nil { checkReadingColumn(against: contents) }
            if options.nameColumn == nil && !options.isQueryList { checkNameColumn(in: sample, contents: contents) }
            if headerRow == nil && options.hasHeader == nil {
                notes.append(InputWarning("took the first row for data, and not for a header", settings: ["header"]))
            }
        } else {
            reading = reading ?? Header.readingColumn(in: headers, ofName: nil)
            try guessColumns(from: contents, in: table)
        }
        if ignoresReadings { reading = nil }
        if options.readingColumn == nil { passOverUselessReadings(in: table) }
        if options.isQueryList {
            try findQueryColumns(in: table, contents: contents, count: options.weightColumn)
        } else if options.weightColumn != "none" {
            weight = try options.weightColumn.map(column) ?? Header.weightColumn(in: headers)
        }
        if options.drawColumn != "none" { draw = try options.drawColumn.map(column) ?? weight }
        searched = try options.searchColumns.map(column)
    }

    /// The readings that `keys` added, which stand in for a column that held something else.
    private var columnOfGuesses: Int? {
        guard headers.contains(Catalog.guessMarkHeader) else { return nil }
        return headers.firstIndex(of: headers[name] + "_reading") ?? headers.firstIndex(of: "reading")
    }

    private mutating func joinHeaderRows(around row: Int, in sample: TableSample, table: DelimitedTable) {
        guard let joined = TwoRowHeader(around: row, in: sample) else { return }
        headers = headers.indices.map { $0 < joined.headers.count ? joined.headers[$0] : headers[$0] }
        savedHeaders = headers
        guard joined.takesNextRow else { return }
        notes.append(
            InputWarning("took line \(table.line(ofRow: firstDataRow)) for a second header row", settings: ["header"]))
        firstDataRow += 1
    }

    /// The usual column of names, unless it is almost wholly empty and another is not. Nil if none has a name.
    private mutating func filledNameColumn(_ usual: Int?, in table: DelimitedTable, options: Catalog.Options) -> Int? {
        let rows = firstDataRow..<table.rowCount
        func filled(_ column: Int) -> Int { rows.count { table.isFilled(row: $0, column: column) } }
        guard let usual, filled(usual) * 10 < rows.count else { return usual }
        if options.isQueryList && filled(usual) > 0 { return usual }
        let fuller = headers.indices.map { filled($0) * 2 < rows.count ? "" : headers[$0] }
        guard let other = Header.nameColumn(in: fuller, options: options) else {
            return filled(usual) > 0 ? usual : nil
        }
        notes.append(
            InputWarning(
                "took \(headers[other]) for names, since \(headers[usual]) is empty in nearly all rows",
                settings: ["nameColumn"]))
        return other
    }

    /// Warns if the column may hold kinds of things and not their names: kinds repeat, and names seldom do.
    private mutating func checkNameColumn(in sample: TableSample, contents: [TableSample.Content]) {
        guard Header.isFurtherName(headers[name]) else { return }
        let rows = sample.rows.dropFirst(firstDataRow)
        func distinct(_ column: Int) -> Int { Set(rows.filter { column < $0.count }.map { $0[column] }).count }
        let own = distinct(name)
        let texts = contents.indices.filter { $0 != reading && [.text, .kana].contains(contents[$0]) }
        // A few namesakes with different addresses are no cause for doubt.
        guard let other = texts.first(where: { distinct($0) * 9 > own * 10 }) else { return }
        notes.append(
            InputWarning(
                "took \(headers[name]) for names, though \(headers[other]) has more distinct values",
                settings: ["nameColumn"]))
    }

    /// A column that is called a reading may be empty, or hold one letter for an index.
    private mutating func passOverUselessReadings(in table: DelimitedTable) {
        let rows = firstDataRow..<table.rowCount
        var remaining = headers
        var empty: Int?
        while let column = reading {
            let filled = Array(rows.lazy.filter { !table[$0, column].isEmpty }.prefix(200))
            let letters = filled.count { table[$0, column].isIndexLetter && table[$0, name].count > 1 }
            let others = filled.count { !table[$0, column].isIndexLetter }
            if filled.isEmpty {
                empty = empty ?? column
            } else if letters > 1 && others * 10 <= letters {
                let cause = "\(headers[column]) holds one letter for an index, so it was not taken for the readings"
                notes.append(InputWarning(cause, settings: ["readingColumn"]))
            } else {
                return
            }
            remaining[column] = ""
            reading = Header.readingColumn(in: remaining, ofName: name)
        }
        reading = empty
    }

    /// Finds a reading column that the header does not plainly name, and doubts one that may be another column's.
    private mutating func checkReadingColumn(against contents: [TableSample.Content]) {
        if let reading {
            guard reading > 0, reading - 1 != name, contents[reading - 1] == .text,
                !Header.isReading(headers[reading], of: headers[name])
            else { return }
            return notes.append(
                InputWarning(
                    "took \(headers[reading]) for the readings of \(headers[name]), though it follows \(headers[reading - 1])",
                    settings: ["nameColumn", "readingColumn"]))
        }
        let kana = contents.indices.filter { contents[$0] == .kana && $0 != name }
        let likely = kana.filter { headerRow == nil || Header.mentionsReading(headers[$0]) }
        reading = likely.count == 1 ? likely[0] : likely.first { $0 == name + 1 && headerRow != nil }
        if reading == nil { unusedKanaColumns = kana.map { headers[$0] } }
    }

    private mutating func findQueryColumns(in table: DelimitedTable, contents: [TableSample.Content], count: String?)
        throws(InputError)
    {
        let found = QueryColumns(
            table: table, rows: firstDataRow..<table.rowCount, headers: headerRow == nil ? nil : headers,
            contents: contents, query: name)
        weight = count == "none" ? nil : try count.map(column) ?? found.count
        target = found.target
        guard headers.count > 1 else { return }
        let roles = [(name, "queries"), (reading, "readings"), (weight, "counts"), (target, "targets")]
        let taken = roles.compactMap { column, role in column.map { "column \(headers[$0]) for \(role)" } }
        var note = "took " + taken.joined(separator: ", ")
        if weight == nil {
            let unused = found.passedOver.prefix(4).map { headers[$0] }.joined(separator: " or ")
            note += ", and each row for one search" + (unused.isEmpty ? "" : ", since \(unused) may not be a count")
        }
        notes.removeAll { $0.settings.contains("nameColumn") }
        notes.append(InputWarning(note, settings: ["nameColumn", "weightColumn"]))
    }

    private func column(_ text: String) throws(InputError) -> Int {
        if let number = Int(text), headers.indices.contains(number &- 1) { return number - 1 }
        if let index = headers.firstIndex(of: text) ?? headers.map(Header.key).firstIndex(of: Header.key(text)) {
            return index
        }
        if Int(text) != nil { throw InputError("there is no column \(text); columns run from 1 to \(headers.count)") }
        throw .unknown("column", text, among: headers)
    }

    private mutating func guessHeader(in sample: TableSample, table: DelimitedTable, options: Catalog.Options) {
        if options.hasHeader == false { return }
        let titles = sample.rows.indices.prefix { sample.filled($0) == 1 && sample.usualFilled > 1 }
        // `りんご,` is a row without its reading, unless a blank line sets it apart.
        if !titles.isEmpty, sample.followsBlank[titles.upperBound] || sample.rows[0].count < sample.usualWidth {
            firstDataRow = titles.upperBound
            notes.append(
                InputWarning(
                    "took \(quoted(sample.rows[0].joined())) for a title, and not for a row", settings: ["header"]))
        }
        let below = sample.contents(from: firstDataRow + 1, width: sample.usualWidth)
        let standsOut = below.indices.contains { column in
            let cell = table[firstDataRow, column]
            return [.kana, .number, .code].contains(below[column]) && TableSample.Content(cell) == .text
        }
        let hasNumbers = sample.rows[firstDataRow].contains { TableSample.Content($0) == .number }
        let namesColumns = options.givenColumns.contains { Int($0) == nil }
        if options.hasHeader == true || namesColumns || (standsOut && !hasNumbers && sample.usualFilled > 1) {
            headerRow = firstDataRow
        }
    }

    private mutating func guessColumns(from contents: [TableSample.Content], in table: DelimitedTable)
        throws(InputError)
    {
        let free = contents.indices.filter { $0 != reading }
        let text = free.filter { contents[$0] == .text }
        let kana = free.filter { contents[$0] == .kana }
        let headed =
            headerRow == nil ? [] : free.filter { Header.namesSomething(headers[$0]) && (text + kana).contains($0) }
        if free.count == 1 {
            name = free[0]
        } else if headerRow == nil, kana.first == 0, reading == nil, table[firstDataRow, 2].isPartOfSpeech {
            // This is an IME's dictionary that has been through a spreadsheet, so the reading comes first.
            name = 1
            reading = 0
        } else if text.count == 1 && kana.count <= 1 {
            name = text[0]
            reading = reading ?? kana.first
        } else if text.isEmpty && (1...2).contains(kana.count) {
            name = kana[0]
            reading = reading ?? kana.dropFirst().first
        } else if let first = text.first, first + 1 == reading ?? kana.first {
            name = first
            reading = first + 1
        } else if let first = headed.first {
            name = first
            if reading == nil { checkReadingColumn(against: contents) }
        } else {
            let first = headerRow ?? firstDataRow
            let choices = (text + kana).sorted().prefix(8).map { "\($0 + 1) \(quoted(table[first, $0]))" }.joined(
                separator: ", ")
            throw InputError(
                "cannot tell which column holds the names\(choices.isEmpty ? "" : " (\(choices))"); choose by header or number, "
                    + "or set the delimiter to none for one name a line",
                settings: ["nameColumn", "readingColumn", "delimiter"],
                line: table.line(ofRow: first))
        }
        guard contents.count > 1 else { return }
        if ignoresReadings { reading = nil }
        var note = "took column \(headers[name]) for names"
        if let reading { note += " and \(headers[reading]) for readings" }
        if headerRow == nil { note += ", with no header" }
        notes.append(InputWarning(note, settings: ["nameColumn", "readingColumn", "header"]))
    }
}

extension String {
    /// あ, or あ行.
    fileprivate var isIndexLetter: Bool { folded.count == 1 || (count == 2 && hasSuffix("行")) }
}
