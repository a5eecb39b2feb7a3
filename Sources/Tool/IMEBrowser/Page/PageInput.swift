import IMEPolicy

/// A key as a page's `KeyboardEvent` names it.
package struct PageKey: Equatable, Sendable {
    enum Modifier: String, CaseIterable {
        case alt = "Alt"
        case control = "Control"
        case meta = "Meta"
        case shift = "Shift"
    }

    var key: String
    var code: String
    var keyCode: Int
    var modifiers: Set<Modifier> = []
    /// What it inserts when no IME takes it.
    var text = ""

    static let control = PageKey(key: "Control", code: "ControlLeft", keyCode: 17)
    /// A flick or a tap, as Android's keyboards are reported to send it.
    static let unidentified = PageKey(key: "Unidentified", code: "", keyCode: 229)

    private static let namedCodes = [
        "Enter": 13, "Escape": 27, "Tab": 9, "Backspace": 8, "Delete": 46, "End": 35, "Home": 36, "ArrowLeft": 37,
        "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "PageUp": 33, "PageDown": 34, "Insert": 45,
    ].merging((1...12).map { ("F\($0)", 111 + $0) }) { $1 }
    private static let symbols: [String: (code: String, keyCode: Int)] = [
        " ": ("Space", 32), "-": ("Minus", 189), ",": ("Comma", 188), ".": ("Period", 190), "/": ("Slash", 191),
        ";": ("Semicolon", 186), "[": ("BracketLeft", 219), "]": ("BracketRight", 221), "'": ("Quote", 222),
        "=": ("Equal", 187), "`": ("Backquote", 192), "\\": ("Backslash", 220),
    ]

    /// `name` is as a script writes it: `k`, `Space`, `Shift+ArrowLeft`.
    static func named(_ name: String) -> PageKey {
        let last = name.count > 1 ? String(name.split(separator: "+").last ?? "") : name
        if let keyCode = namedCodes[last] {
            return PageKey(key: last, code: last, keyCode: keyCode, modifiers: name.hasPrefix("Shift+") ? [.shift] : [])
        }
        let key = name == "Space" ? " " : name
        guard key.utf8.count == 1, let character = key.uppercased().first, let byte = character.asciiValue else {
            return .unidentified
        }
        let place =
            character.isLetter || character.isNumber
            ? ((character.isLetter ? "Key" : "Digit") + String(character), Int(byte)) : symbols[key] ?? ("", 0)
        return PageKey(key: key, code: place.0, keyCode: place.1, modifiers: key == key.lowercased() ? [] : [.shift])
    }

    /// With the text that the browser inserts for it, or would submit a form by.
    var unaided: PageKey {
        var typed = self
        if modifiers.isSubset(of: [.shift]) { typed.text = key == "Enter" ? "\r" : key.count == 1 ? key : "" }
        return typed
    }

    /// What the same shortcut is on a Mac.
    var onMac: PageKey {
        var key = self
        key.modifiers = Set(modifiers.map { $0 == .control ? .meta : $0 })
        return key
    }
}

extension PageKey {
    /// As Playwright writes one: `/`, `Control+k`, `ControlOrMeta+Shift+KeyP`.
    package init(shortcut: String) throws(InputError) {
        let parts =
            shortcut.hasSuffix("+") ? shortcut.dropLast().split(separator: "+") + ["+"] : shortcut.split(separator: "+")
        let last = String(parts.last ?? "")
        let byCode =
            last.wholeMatch(of: #/(?:Key|Digit)(\w)/#)?.1.lowercased()
            ?? Self.symbols.first { $0.value.code == last }?.key
        self = Self.named(byCode ?? last)
        guard self != .unidentified else {
            throw .unknown("key", last, among: Self.namedCodes.keys.sorted() + ["Space"])
        }
        for name in parts.dropLast() {
            modifiers.insert(name == "ControlOrMeta" ? .control : try .named(name, kind: "modifier"))
        }
        if modifiers.contains(.shift) && key.count == 1 { key = key.uppercased() }
    }
}

/// One thing that a keyboard or an IME does to a page.
package enum PageInput: Equatable {
    /// A function of Injected/editing.js.
    package enum FieldFunction: String {
        case select, deleteSelection, blur, repeatInput
    }

    case key(PageKey, isDown: Bool)
    /// Replaces the marked text, or the selection. An empty text cancels.
    case mark(String)
    /// Replaces the marked text, or the selection, for good.
    case commit(String)
    /// What no input event can do is done by a script, which is given the field and these numbers.
    case call(FieldFunction, [Int] = [])

    /// In UTF-16 units.
    static func select(_ range: Range<Int>) -> PageInput { call(.select, [range.lowerBound, range.upperBound]) }

    static func pressing(_ key: PageKey) -> [PageInput] { [.key(key, isDown: true), .key(key, isDown: false)] }
}
