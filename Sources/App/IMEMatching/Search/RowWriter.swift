import IMEPolicy

/// Works out the texts that rows can be matched by, and lays them out for `RowTexts`: a header, then its glyphs.
///
/// A row's cells come first, then its Latin words as the IME would show them, its other spellings, and all of those
/// without long vowels. Whatever can be done to a row is done here, so that a text that grows never loses it.
struct RowWriter: Sendable {
    private struct Text {
        let range: Range<Int>
        let column: RowTexts.Column
        let source: RowTexts.Source
    }

    private let table: RomajiTable
    private(set) var glyphs: [Glyph] = []
    private(set) var ends: [Int] = []
    /// Those of the last row.
    private var texts: [Text] = []
    private var scratch: [Glyph] = []

    var lastRow: [ArraySlice<Glyph>] { texts.map { glyphs[$0.range] } }

    init(table: RomajiTable) { self.table = table }

    mutating func append(_ cells: SearchedCells) {
        texts.removeAll(keepingCapacity: true)
        var latin: [(cell: String, column: RowTexts.Column)] = []
        if write(cells.name, .name) { latin.append((cells.name, .name)) }
        if !cells.reading.withBytes(Readings.mayListSeveral) {
            if write(cells.reading, .reading) { latin.append((cells.reading, .reading)) }
        } else {
            for reading in Readings.split(cells.reading, name: cells.name) where write(reading, .reading) {
                latin.append((reading, .reading))
            }
        }
        for cell in cells.others where write(cell, .other) { latin.append((cell, .other)) }
        let written = texts.count
        for (cell, _) in latin {
            for form in table.formsTypedWithIMEOn(cell) { _ = write(form, .other, .typedWithIME) }
        }

        let hasKana = glyphs[texts[0].range].count(where: \.isKana) >= Loanwords.shortestStem
        let loanwords = hasKana ? Loanwords.words(in: cells.name) : []
        let stems = loanwords.compactMap(Loanwords.stem)
        for index in 0..<written { addSpellings(of: texts[index], loanwords: stems) }
        for (cell, column) in latin { addRomanNumerals(of: cell, column) }
        let spelled = texts.count
        if loanwords.contains(where: Loanwords.isLong) || cells.others.contains(where: Loanwords.hasLongWord) {
            let header = texts[0].range.lowerBound - 1
            glyphs[header] = RowTexts.Header(glyphs[header]).withLongLoanword.glyph
            for index in 0..<written { addContracted(texts[index]) }
        }
        for index in 0..<spelled where texts[index].source != .typedWithIME { addShortened(texts[index]) }
        ends.append(glyphs.count)
    }

    /// Returns whether the text has Latin letters.
    private mutating func write(_ text: String, _ column: RowTexts.Column, _ source: RowTexts.Source = .written) -> Bool
    {
        glyphs.append(Glyph(bits: 0))
        let start = glyphs.count
        Glyph.append(text, to: &glyphs)
        finishText(from: start, column, source)
        return glyphs[start...].contains(where: \.isLetter)
    }

    private mutating func addSpellings(of text: Text, loanwords: [[Glyph]]) {
        let mayChange = Respelling.mayChange(glyphs[text.range])
        let hasNumber = glyphs[text.range].contains { $0.isDigit || Numerals.isNumeral($0) }
        guard mayChange || hasNumber || !loanwords.isEmpty else { return }
        let written = Array(glyphs[text.range])
        var spellings = mayChange ? [written] : []
        if hasNumber { spellings += [Numerals.asDigits(written), Numerals.asKanji(written)] }
        if !loanwords.isEmpty { spellings.append(Loanwords.otherEndings(written, stems: loanwords)) }
        for spelling in spellings {
            add(mayChange ? Respelling.respelled(spelling) : spelling, text.column, .respelled)
        }
    }

    private mutating func addRomanNumerals(of cell: String, _ column: RowTexts.Column) {
        guard let digits = RomanNumerals.asDigits(cell).map(Glyph.list) else { return }
        for spelling in [Numerals.asDigits(digits), Numerals.asKanji(digits)] {
            add(Respelling.respelled(spelling), column, .respelled)
        }
    }

    private mutating func addContracted(_ text: Text) {
        guard glyphs[text.range].contains(where: \.isLongMark),
            let contracted = Loanwords.contracted(Respelling.respelled(Array(glyphs[text.range])), isTyped: false)
        else { return }
        add(contracted, text.column, .contracted)
    }

    private mutating func addShortened(_ text: Text) {
        var vowels = LongVowels()
        var shortened = [Glyph]()
        swap(&shortened, &scratch)
        shortened.removeAll(keepingCapacity: true)
        for index in text.range where !vowels.lengthens(glyphs[index]) { shortened.append(glyphs[index]) }
        if shortened.count < text.range.count { add(shortened, text.column, .shortened) }
        swap(&shortened, &scratch)
    }

    private mutating func add(_ text: [Glyph], _ column: RowTexts.Column, _ source: RowTexts.Source) {
        let isKnown = texts.contains {
            $0.range.count == text.count && $0.source != .typedWithIME && glyphs[$0.range].elementsEqual(text)
        }
        guard !text.isEmpty, !isKnown else { return }
        glyphs.append(Glyph(bits: 0))
        glyphs += text
        finishText(from: glyphs.count - text.count, column, source)
    }

    private mutating func finishText(from start: Int, _ column: RowTexts.Column, _ source: RowTexts.Source) {
        glyphs[start - 1] = RowTexts.Header(count: glyphs.count - start, column: column, source: source).glyph
        texts.append(Text(range: start..<glyphs.count, column: column, source: source))
    }
}
