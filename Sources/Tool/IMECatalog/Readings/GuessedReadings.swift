import IMEMatching
import IMEPolicy

/// Readings for names that have none.
package enum GuessedReadings {
    package static let usualMost = 8

    /// A batch is small enough that progress shows and MeCab's output stays small, yet large enough to be worth a process.
    private static let batchSize = 1000
    private static let longestName = 1000

    /// Up to `most` for each name, the likeliest first. Nil if MeCab is missing or does not work.
    package static func of(
        _ names: [String], most: Int = usualMost, progress: @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
    ) -> [[String]]? {
        guard let meCab = MeCab() else { return nil }
        let done = Locked(0)
        let batches = names.batches(of: batchSize).parallelMap { batch in
            let texts = batch.map(spelledForMeCab)
            defer { progress(done.add(batch.count), names.count) }
            return meCab.analyse(texts.map { String(scalars: $0) }) {
                ReadingLattice(texts[$0], words: $1).readings(most: most)
            }
        }
        return batches.contains { $0 == nil } ? nil : batches.flatMap { $0 ?? [] }
    }

    /// MeCab's dictionary has 高 and ４月, and neither 髙 nor 4月.
    private static func spelledForMeCab(_ name: String) -> [Unicode.Scalar] {
        name.unicodeScalars.prefix(longestName).filter { !$0.properties.isVariationSelector }.map { scalar in
            if scalar < " " { return " " }
            return scalar.isASCIIDigit ? scalar.fullWidth : standardKanji[scalar] ?? scalar
        }
    }

    /// A variant is replaced only if it has no usual reading of its own: the dictionary knows 龍 as well as 竜.
    private static let standardKanji: [Unicode.Scalar: Unicode.Scalar] = {
        var forms: [Unicode.Scalar: Unicode.Scalar] = [:]
        for family in variantKanji.split(whereSeparator: \.isWhitespace).map(\.unicodeScalars) {
            for variant in family.dropFirst() where KanjiReadings.usual[variant] == nil {
                forms[variant] = family.first
            }
        }
        return forms
    }()
}
