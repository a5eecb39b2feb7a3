import IMEMeasurement

/// An IME: the built-in composer, real Mozc, or none at all.
protocol InputMethod: AnyObject {
    func press(_ key: Key) throws -> IMEResponse
    /// Drops any composition.
    func reset() throws
    /// The kana that a modifier key would change; nil during a conversion.
    var kanaBeforeCaret: Unicode.Scalar? { get }
    /// Nil until the marked text is converted.
    var conversion: ConversionView? { get }
    /// What the keyboard offers to tap, best first.
    var predictions: [String] { get }
}

struct IMEResponse {
    var committed = ""
    var marked = ""
    var isConverted = false
    /// False if the key goes on to the field.
    var isConsumed = true
}

/// What a typist sees of a conversion.
struct ConversionView {
    let segments: [String]
    let focus: Int
    /// For the segment in focus.
    let candidates: [String]
}

/// No IME. On Android the keyboard still composes each Latin word until a space or a mark ends it.
final class DirectInput: InputMethod {
    private let composesWords: Bool
    private var word = ""

    let kanaBeforeCaret: Unicode.Scalar? = nil
    let conversion: ConversionView? = nil
    let predictions: [String] = []

    init(composesWords: Bool) { self.composesWords = composesWords }

    func reset() { word = "" }

    func press(_ key: Key) -> IMEResponse {
        switch key {
        case .character(let scalar) where composesWords && scalar.properties.isAlphabetic:
            word.unicodeScalars.append(scalar)
            return IMEResponse(marked: word)
        case .control(.backspace) where !word.isEmpty:
            word.removeLast()
            return IMEResponse(marked: word)
        default:
            defer { word = "" }
            return IMEResponse(committed: word, isConsumed: false)
        }
    }
}
