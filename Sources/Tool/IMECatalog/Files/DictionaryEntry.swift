import IMEMatching
import IMEPolicy
import IMESupport

/// A word in an IME's dictionary.
package struct DictionaryEntry: Sendable {
    package let line: Int
    package let reading: String
    package let text: String
    var partOfSpeech = ""
}

extension TextFile {
    /// Reads SKK's format (`よみ /word/word;note/`), or a user dictionary as Google IME, Microsoft IME, ATOK and Gboard
    /// export it (`よみ`, tab, `word`, tab, …).
    package func dictionaryEntries() throws -> [DictionaryEntry] {
        var entries: [DictionaryEntry] = []
        for line in try lines() where !isBlank(line) {
            let text = text(of: line)
            guard !text.isDictionaryComment else { continue }
            entries += try locating(line: line.number) {
                try text.skkParts.map { try Self.skkEntries($0, line: line.number) }
                    ?? Self.userDictionaryEntries(in: text, line: line.number)
            }
        }
        guard !entries.isEmpty else { throw error("the dictionary has no words") }
        return entries
    }

    /// Judged by the first entries: they are in SKK's form, or have a part of speech where a user dictionary does.
    var holdsDictionary: Bool {
        let head = String(decoding: bytes.prefix(1 << 16), as: UTF8.self).unicodeScalars.split(separator: "\n")
            .map { String($0).trimmed }
        let entries = head.filter { !$0.isEmpty && !$0.isDictionaryComment }.prefix(50)
        if head.first?.hasPrefix("# Gboard Dictionary") == true, entries.contains(where: { $0.contains("\t") }) {
            return true
        }
        let areEntries = entries.map { entry in
            if let list = entry.skkParts?.list { return list.last == "/" && list.first != " " }
            let cells = entry.tabSeparatedCells.map(\.trimmed)
            return (3...5).contains(cells.count) && !cells[0].hasKanji && cells[2].isPartOfSpeech
        }
        return areEntries.first == true && areEntries.count { $0 } * 2 > entries.count
    }

    private static func skkEntries(_ parts: String.SKKParts, line: Int) throws(InputError) -> [DictionaryEntry] {
        guard parts.list.isEmpty || parts.list.contains("/") else {
            throw InputError("the entry is cut off: candidates end in a slash")
        }
        // ASCII in a reading marks a verb stem, an abbreviation, an affix or a number pattern: none is a whole word.
        guard !parts.reading.isEmpty, !parts.reading.contains(where: \.isASCII) else { return [] }
        // SKK writes ゔ as う゛.
        let kana = String(parts.reading).mappingScalars { $0 == "゛" ? "\u{3099}" : $0 }.nfc
        return parts.list.split(separator: "/").map { $0.prefix { $0 != ";" } }
            .filter { !$0.isEmpty && $0.first != "(" }
            .map { DictionaryEntry(line: line, reading: kana, text: String($0).nfc) }
    }

    private static func userDictionaryEntries(in text: String, line: Int) throws(InputError) -> [DictionaryEntry] {
        let cells = text.tabSeparatedCells.map(\.trimmed)
        if cells.allSatisfy(\.isEmpty) { return [] }
        // Gboard keeps words without a reading too.
        guard cells.count >= 2, !cells[1].isEmpty else {
            throw InputError("expected 'reading /word/' or a reading, a tab and a word, found \(quoted(text))")
        }
        let entry = DictionaryEntry(
            line: line, reading: cells[0], text: cells[1], partOfSpeech: cells.dropFirst(2).first ?? "")
        return entry.partOfSpeech == "抑制単語" ? [] : [entry]
    }
}

extension String {
    /// Whether it is a part of speech as IMEs' dictionaries name them, or the language that Gboard has in that place.
    var isPartOfSpeech: Bool {
        let kinds = ["詞", "人名", "地名", "組織", "短縮", "顔文字", "記号", "サジェスト", "抑制", "単漢字", "独立語", "ja-JP"]
        return self == "姓" || self == "名" || (self != "品詞" && kinds.contains(where: contains))
    }

    fileprivate typealias SKKParts = (reading: Substring.UnicodeScalarView, list: Substring.UnicodeScalarView)

    fileprivate var isDictionaryComment: Bool { utf8.first.map(";#!".utf8.contains) ?? false }

    fileprivate var skkParts: SKKParts? {
        let scalars = unicodeScalars
        let gap = scalars.firstIndex { $0 == " " || $0 == "\t" } ?? scalars.endIndex
        return scalars[gap...].starts(with: " /".unicodeScalars) ? (scalars[..<gap], scalars[gap...].dropFirst(2)) : nil
    }
}
