import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport
import IMESystem
import TestSupport

/// Every text that the field holds while each row's reading is typed, with the row's position.
func halfTypedTexts(of catalog: Catalog, rows: Range<Int>, on keyboard: Keyboard) throws -> [(text: String, row: Int)] {
    var random = SeededRandom(seed: 11)
    var settings = TypingSettings()
    settings.keyboard = keyboard
    let field = try TypingField(settings)
    let speller = Speller(table: .standard)
    var texts: [(String, Int)] = []
    for row in rows {
        var habits = Speller.Habits(using: &random)
        habits.isErratic = true
        let syllables = speller.syllables(for: catalog.readings[row], on: keyboard, habits: habits, using: &random)
        try field.clear()
        for (second, keys) in (syllables ?? []).enumerated() {
            for key in keys { texts.append((try field.press(key, at: Double(second) * 1000).field.text, row)) }
        }
    }
    return texts
}

func places() throws -> Catalog { try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv")) }
