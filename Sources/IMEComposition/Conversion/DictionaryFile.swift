import IMECore
import IMEFiles
import IMEStorage
import IMEUnicode

extension WordList {
    /// Reads SKK's format (`よみ /word/word;note/`) or Google IME's user dictionary (`よみ`, tab, `word`, tab, …).
    package init(file: TextFile) throws {
        var words: [Word] = []
        try file.forEachLine { line in
            let scalars = line.unicodeScalars
            if scalars.first == ";" { return }
            let gap = scalars.firstIndex { $0 == " " || $0 == "\t" } ?? scalars.endIndex
            if scalars[gap...].starts(with: " /".unicodeScalars) {
                words += try Self.skkWords(reading: scalars[..<gap], list: scalars[gap...].dropFirst(2))
            } else if scalars.first != "#" && scalars.first != "!" {
                words += try Self.userDictionaryWords(in: line)
            }
        }
        guard !words.isEmpty else { throw file.error("the dictionary has no words") }
        self.init { [words] in words }
    }

    private static func skkWords(
        reading: Substring.UnicodeScalarView, list: Substring.UnicodeScalarView
    ) throws(InputError) -> [Word] {
        guard list.isEmpty || list.contains("/") else {
            throw InputError("the entry is cut off: candidates end in a slash")
        }
        // ASCII in a reading marks a verb stem, an abbreviation, an affix or a number pattern: none is a whole word.
        guard !reading.isEmpty, !reading.contains(where: \.isASCII) else { return [] }
        // SKK writes ゔ as う゛.
        let kana = String(reading).mappingScalars { $0 == "゛" ? "\u{3099}" : $0 }.nfc
        return list.split(separator: "/").map { $0.prefix { $0 != ";" } }
            .filter { !$0.isEmpty && $0.first != "(" }
            .map { Word(reading: kana, text: String($0).nfc) }
    }

    private static func userDictionaryWords(in line: String) throws(InputError) -> [Word] {
        let cells = line.tabSeparatedCells.map(\.trimmed)
        guard cells.count >= 2, !cells[0].isEmpty, !cells[1].isEmpty else {
            throw InputError("expected 'reading /word/' or a reading, a tab and a word, found \(quoted(line))")
        }
        let isSuppressed = cells.count > 2 && cells[2] == "抑制単語"
        return isSuppressed ? [] : [Word(reading: cells[0], text: cells[1])]
    }
}
