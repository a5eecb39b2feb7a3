import IMECatalog
import IMEMatching

extension TypingSettings {
    /// Conversion offers these catalogs' names first, then the dictionaries' words.
    package mutating func convert(using catalogs: [Catalog], dictionaries: [WordList] = []) {
        let names = WordList {
            catalogs.flatMap { catalog in
                catalog.names.indices.map { Word(reading: catalog.typedForm(at: $0), text: catalog.names[$0]) }
            }
        }
        converter = LayeredConverter(
            catalog: names, dictionaries: dictionaries, respelt: WordList { catalogs.flatMap(\.respeltNames) })
    }
}

extension Catalog {
    /// Names under the readings that people type, where those are not what the file has.
    fileprivate var respeltNames: [Word] {
        let lacksSmallKana = SmallKana.areLacking(in: self)
        return zip(names, readings).flatMap { name, reading -> [Word] in
            let mayDiffer = lacksSmallKana || !reading.unicodeScalars.allSatisfy(\.isKana)
            guard mayDiffer, Word(reading: reading, text: name).isShortEnoughToType else { return [] }
            return TypedName.all(name: name, reading: reading, lacksSmallKana: lacksSmallKana).map(\.word)
                .filter { !$0.reading.isEmpty && $0.reading != reading.readingKey }
        }
    }
}
