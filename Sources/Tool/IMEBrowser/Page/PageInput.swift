/// A key as a page's `KeyboardEvent` names it.
struct PageKey: Equatable {
    var key: String
    var code: String
    var keyCode: Int
    var isShifted = false
    /// What it inserts when no IME takes it.
    var text = ""

    static let control = PageKey(key: "Control", code: "ControlLeft", keyCode: 17)
    /// A flick or a tap, as Android's keyboards are reported to send it.
    static let unidentified = PageKey(key: "Unidentified", code: "", keyCode: 229)

    private static let namedCodes = [
        "Enter": 13, "Escape": 27, "Tab": 9, "Backspace": 8, "Delete": 46, "End": 35, "Home": 36, "ArrowLeft": 37,
        "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "F6": 117, "F7": 118, "F8": 119, "F9": 120, "F10": 121,
    ]
    private static let symbols: [String: (code: String, keyCode: Int)] = [
        " ": ("Space", 32), "-": ("Minus", 189), ",": ("Comma", 188), ".": ("Period", 190), "/": ("Slash", 191),
        ";": ("Semicolon", 186), "[": ("BracketLeft", 219), "]": ("BracketRight", 221), "'": ("Quote", 222),
    ]

    /// `name` is as a script writes it: `k`, `Space`, `Shift+ArrowLeft`.
    static func named(_ name: String) -> PageKey {
        let last = name.count > 1 ? String(name.split(separator: "+").last ?? "") : name
        if let keyCode = namedCodes[last] {
            return PageKey(key: last, code: last, keyCode: keyCode, isShifted: name.hasPrefix("Shift+"))
        }
        let key = name == "Space" ? " " : name
        guard key.utf8.count == 1, let character = key.uppercased().first, let byte = character.asciiValue else {
            return .unidentified
        }
        let place =
            character.isLetter || character.isNumber
            ? ((character.isLetter ? "Key" : "Digit") + String(character), Int(byte)) : symbols[key] ?? ("", 0)
        return PageKey(key: key, code: place.0, keyCode: place.1, isShifted: key != key.lowercased())
    }
}

/// One thing that a keyboard or an IME does to a page.
enum PageInput: Equatable {
    case key(PageKey, isDown: Bool)
    /// Replaces the marked text, or the selection. An empty text cancels.
    case mark(String)
    /// Replaces the marked text, or the selection, for good.
    case commit(String)
    /// A call on the injected driver.
    case script(String)

    static let deleteSelection = script("field()?.ownerDocument.execCommand('delete')")
    static let blur = script("field()?.blur()")

    /// In UTF-16 units.
    static func select(_ range: Range<Int>) -> PageInput { script("select(\(range.lowerBound), \(range.upperBound))") }
}
