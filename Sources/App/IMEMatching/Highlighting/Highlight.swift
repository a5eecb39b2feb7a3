import IMEPolicy

/// The parts of a name that a text matched, for a search screen to mark.
public enum Highlight {
    /// In order, and apart from each other. None if the row does not match. A run of kanji that matched by its reading
    /// is given whole: in 新宿の喫茶店, きっさ gives 喫茶店.
    ///
    /// - Parameters:
    ///   - text: What was typed.
    ///   - name: What is shown for the row.
    ///   - reading: Its kana.
    ///   - others: Its other searched fields. A word that is found only there marks nothing.
    public static func ranges(of text: String, inName name: String, reading: String = "", others: [String] = [])
        -> [Range<String.Index>]
    {
        let words = IMEMatcher.standard.query(text).words
        let row = SearchedCells(name: name, reading: reading, others: others)
        guard words.allSatisfy({ tier(of: $0, in: row) != nil }) else { return [] }
        var merged: [Range<String.Index>] = []
        let found = words.compactMap { range(of: $0, inName: name, reading: reading) }
        for range in found.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if let last = merged.last, range.lowerBound <= last.upperBound {
                merged[merged.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
            } else {
                merged.append(range)
            }
        }
        return merged
    }

    /// The first and shortest part of the name that matches as well as the whole does. The matcher itself is asked, so
    /// this holds for every spelling.
    private static func range(of word: TypedWord, inName name: String, reading: String) -> Range<String.Index>? {
        guard !name.isEmpty, let best = tier(of: word, in: SearchedCells(name: name, reading: reading)) else {
            return nil
        }
        func matches(_ pieces: ArraySlice<NamePiece>) -> Bool {
            let part = SearchedCells(name: pieces.map(\.name).joined(), reading: pieces.map(\.reading).joined())
            return tier(of: word, in: part).map { $0.anywhere <= best.anywhere } ?? false
        }
        guard let pieces = NamePiece.divisions(of: name, reading: reading).first(where: { matches($0[...]) }) else {
            return nil
        }
        let last = (0..<pieces.count - 1).partitionPoint { matches(pieces[...$0]) }
        let first = (0..<last).partitionPoint { !matches(pieces[($0 + 1)...last]) }
        return pieces[first].name.startIndex..<pieces[last].name.endIndex
    }

    private static func tier(of word: TypedWord, in cells: SearchedCells) -> Tier? {
        RowTexts(count: 1, table: IMEMatcher.standard.table) { _ in cells }.withRows { word.tier(in: $0[0]) }
    }
}
