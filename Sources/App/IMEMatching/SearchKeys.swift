import IMEPolicy

/// Plain strings that let a backend with no knowledge of Japanese find every row that the `ime` matcher would.
///
/// Store each row's keys. For a text, return the rows in which some key of the text is part of some key of the row:
/// whole keys first, then starts, then the rest. A few more rows come back than match; rank them with `IMEIndex`.
public enum SearchKeys {
    /// Stored keys must be written again when this changes, since a text's keys suit only those of their own version.
    public static let version = 1

    package static let mostForText = 32
    /// In characters. It keeps URLs short, and bounds what a backend must store for each place in a key.
    package static let longestForText = 16

    /// At most 32 keys of at most 16 characters, without white space. None for the empty text. A text of spaces alone
    /// matches every row, so its one key is empty.
    public static func forText(_ text: String) -> [String] { IMEMatcher.standard.keys(forText: text) }

    /// The keys to store with a row, and with any further fields that are searched. None holds white space.
    public static func forRow(name: String, reading: String = "", others: [String] = []) -> [String] {
        IMEMatcher.standard.keys(forRow: SearchedCells(name: name, reading: reading, others: others))
    }
}

extension IMEMatcher {
    private typealias Key = [Unicode.Scalar]

    package func keys(forRow cells: SearchedCells) -> [String] {
        var writer = RowWriter(table: table)
        writer.append(cells)
        let keys = writer.lastRow.filter { !$0.isEmpty }.map { String(scalars: $0.map(\.plainScalar)) }
        return keys.isEmpty ? [""] : keys.withoutRepeats
    }

    package func keys(forText text: String) -> [String] {
        guard !text.isEmpty else { return [] }
        // Every word must match, so the keys of any one will do.
        let choices = query(text).words.map(Self.keys)
        let rarities = choices.map { $0.map(Self.rarity).min() ?? 0 }
        guard let best = rarities.max().flatMap(rarities.firstIndex) else { return [""] }
        return choices[best].map { String(scalars: $0) }
    }

    private static func keys(of word: TypedWord) -> [Key] {
        var keys: [Key] = []
        for form in word.forms {
            for spelling in form.spellings {
                let runs: [ArraySlice<Glyph>] =
                    if let parts = form.parts(of: spelling) {
                        // A kanji tells about as much as two kana.
                        parts.tail.count > 2 * parts.head.count ? [parts.longerHead, parts.tail] : [parts.head]
                    } else {
                        form.runs(of: spelling)
                    }
                keys += runs.map { $0.map(\.plainScalar) }
                // One run is enough to lose no row. The longer keys stay, so that a backend puts their rows first.
                let sure = form.sureRuns(of: spelling).map { $0.map(\.plainScalar) }
                if let rarest = sure.reversed().max(by: { rarity($0) < rarity($1) }) { keys.append(rarest) }
            }
        }
        // Cutting keys short loses no row, and makes them fewer.
        for length in (1...SearchKeys.longestForText).reversed() {
            let cut = Set(keys.map { Key($0.prefix(length)) })
            let needed = cut.filter { key in !(1..<key.count).contains { cut.contains(Key(key[..<$0])) } }
            if needed.count <= SearchKeys.mostForText { return needed.sorted { $0.lexicographicallyPrecedes($1) } }
        }
        return [[]]
    }

    private static func rarity(_ key: Key) -> Int { key.count + key.count(where: \.isKanji) }
}
