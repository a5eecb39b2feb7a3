import IMECatalog
import IMESupport

extension WordList {
    package init(file: TextFile) throws {
        let words = try file.dictionaryEntries().map { Word(reading: $0.reading, text: $0.text) }
        self.init { words }
    }
}
