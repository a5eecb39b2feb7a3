import IMECatalog
import IMESupport

extension WordList {
    package init(file: TextFile) throws {
        let words = try file.dictionaryEntries().filter { !$0.reading.isEmpty }.map {
            Word(reading: $0.reading, text: $0.text)
        }
        self.init { words }
    }
}
