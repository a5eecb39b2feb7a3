import IMEMatching
import IMEPolicy

/// A source of candidates. Readings are in the form of `String.readingKey`.
package protocol Converter: Sendable {
    /// Words with exactly this reading, best first.
    func candidates(for reading: String) -> [String]
    /// Words whose reading starts with this one, best first.
    func predictions(for reading: String) -> [String]
    /// False only if no word's reading starts with this one, which lets a search for segments stop early.
    func hasWords(startingWith reading: String) -> Bool
}

package struct Word: Sendable {
    package let reading: String
    package let text: String

    package init(reading: String, text: String) {
        self.reading = reading
        self.text = text
    }
}

/// Words sorted by reading. Sorting waits for the first lookup, since many runs convert nothing.
package struct WordList: Converter {
    private let sorted: Lazy<[(reading: ExactText, text: String)]>
    /// Only for readings with more words than are worth going through at every lookup.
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

/// The built-in converter: the catalog's names, then dictionaries, then the lexicon.
package struct LayeredConverter: Converter {
    private let catalog: WordList
    private let layers: [any Converter]

    /// `respelt` has names under the readings that people type, where the catalog writes those in another way.
    package init(catalog: WordList = WordList { [] }, dictionaries: [WordList] = [], respelt: WordList? = nil) {
        self.catalog = catalog
        layers = [catalog] + dictionaries + [Lexicon.words] + (respelt.map { [$0] } ?? [])
    }

    package func candidates(for reading: String) -> [String] {
        (layers.flatMap { $0.candidates(for: reading) } + stems(for: reading)).withoutRepeats
    }

    package func predictions(for reading: String) -> [String] {
        layers.flatMap { $0.predictions(for: reading) }.withoutRepeats
    }

    package func hasWords(startingWith reading: String) -> Bool {
        layers.contains { $0.hasWords(startingWith: reading) }
    }

    /// A catalog with 禅昌寺駅 teaches 禅昌寺 too, so that the name can be typed word by word.
    private func stems(for reading: String) -> [String] {
        Lexicon.nameEndings.flatMap { ending in
            catalog.candidates(for: reading + ending.reading)
                .filter { $0.hasSuffix(ending.text) && $0 != ending.text }.map {
                    String($0.dropLast(ending.text.count))
                }
        }
    }
}

/// A converter with some candidates put first, as one trace asks.
struct OfferingConverter: Converter {
    let offered: [String: [String]]
    let base: any Converter

    func candidates(for reading: String) -> [String] { (offered[reading] ?? []) + base.candidates(for: reading) }

    func predictions(for reading: String) -> [String] { base.predictions(for: reading) }

    func hasWords(startingWith reading: String) -> Bool {
        base.hasWords(startingWith: reading) || offered.keys.contains { $0.utf8.starts(with: reading.utf8) }
    }
}
