import IMEMatching
import IMEMeasurement
import IMESystem

/// How keys are typed.
package struct TypingSettings: Sendable {
    package enum Engine: String, CaseIterable, Sendable {
        case builtIn = "builtin"
        case mozc
    }

    package var engine = Engine.builtIn
    /// The account to run Mozc as, when we are root.
    package var mozcUser: String?
    package var keyboard = Keyboard.romaji
    package var table = RomajiTable.standard
    package var converter: any Converter = LayeredConverter()
    package var platform = Platform.generic
    package var convertsLive = false
    /// For how many milliseconds a further tap on a key steps to its next kana. Phones are reported to use 0.5 to 1 s.
    package var toggleTimeout: Double = 750

    package init() {}

    /// How many traces to type into one field before handing work to another thread. Mozc is slow to start.
    package var batchSize: Int { engine == .mozc ? .max : 64 }
}
