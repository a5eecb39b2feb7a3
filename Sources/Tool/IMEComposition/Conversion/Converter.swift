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

    var isShortEnoughToType: Bool { text.utf16.count <= 200 && reading.utf16.count <= 400 }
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
