import IMEMatching
import IMEPolicy

/// Words sorted by reading. Sorting waits for the first lookup, since many runs convert nothing.
package struct WordList: Converter {
    private let sorted: Lazy<[(reading: ExactText, text: String)]>
    /// The candidates are remembered for readings that have too many words to go through at every lookup.
    private let shortlists = Locked<[ExactText: [String]]>([:])
    private static let predictionCount = 10
    private static let mostCandidates = 200

    /// Words of one reading keep their order.
    package init(_ words: @escaping @Sendable () -> [Word]) {
        sorted = Lazy {
            words().map { (reading: ExactText($0.reading.readingKey), text: $0.text) }.sorted {
                $0.reading < $1.reading
            }
        }
    }

    package func candidates(for reading: String) -> [String] {
        let key = ExactText(reading)
        let rest = words(from: reading)
        func all() -> [String] { rest.prefix { $0.reading == key }.map(\.text) }
        guard rest.dropFirst(Self.mostCandidates).first?.reading == key else { return all() }
        return shortlists.with { lists in
            let list = lists[key] ?? Array(all().withoutRepeats.prefix(Self.mostCandidates))
            lists[key] = list
            return list
        }
    }

    /// Shorter readings come first, among the first thousand in order.
    package func predictions(for reading: String) -> [String] {
        words(from: reading).prefix(1000).prefix { $0.reading.string.utf8.starts(with: reading.utf8) }
            .sorted { $0.reading.string.utf8.count < $1.reading.string.utf8.count }
            .prefix(Self.predictionCount).map(\.text)
    }

    package func hasWords(startingWith reading: String) -> Bool {
        words(from: reading).first?.reading.string.utf8.starts(with: reading.utf8) ?? false
    }

    private func words(from reading: String) -> ArraySlice<(reading: ExactText, text: String)> {
        let words = sorted.value
        let wanted = ExactText(reading)
        return words[words.partitionPoint { $0.reading >= wanted }...]
    }
}
