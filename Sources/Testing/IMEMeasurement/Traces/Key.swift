import IMEMatching
import IMEPolicy

/// One key press, flick or tap.
package enum Key: Hashable, Sendable {
    package enum Control: String, CaseIterable, Sendable {
        case space = "Space"
        case enter = "Enter"
        case escape = "Escape"
        case tab = "Tab"
        case backspace = "Backspace"
        case delete = "Delete"
        case left = "ArrowLeft"
        case right = "ArrowRight"
        case up = "ArrowUp"
        case down = "ArrowDown"
        case shrinkSegment = "Shift+ArrowLeft"
        case growSegment = "Shift+ArrowRight"
        case commitSegment = "Ctrl+ArrowDown"
        case home = "Home"
        case end = "End"
        case f6 = "F6"
        case f7 = "F7"
        case f8 = "F8"
        case f9 = "F9"
        case f10 = "F10"
        /// The 12-key keyboards' ゛゜小 key.
        case modifier = "Modifier"
        /// The field loses focus.
        case blur = "Blur"
    }

    case character(Unicode.Scalar)
    case control(Control)
    /// A tap on a predicted candidate: the one with this text, or else the first.
    case tap(String?)

    package init(name: String) throws(InputError) {
        let scalars = name.unicodeScalars
        if let scalar = scalars.first, scalars.dropFirst().isEmpty {
            try self.init(scalar)
        } else if let control = Control(rawValue: name) {
            self = .control(control)
        } else if name == "Tap" {
            self = .tap(nil)
        } else if name.utf8.starts(with: "Tap:".utf8), name.utf8.count > 4 {
            self = .tap(String(scalars.dropFirst(4)))
        } else {
            throw .unknown("key", name, among: Control.names + ["Tap"])
        }
    }

    private init(_ scalar: Unicode.Scalar) throws(InputError) {
        guard scalar >= " " else {
            throw InputError("\(quoted(String(scalar))) is not a key; write named keys like {Tab}")
        }
        self = scalar == " " ? .control(.space) : .character(scalar)
    }

    package var name: String {
        switch self {
        case .character(let scalar): String(scalar)
        case .control(let control): control.rawValue
        case .tap(let text): text.map { "Tap:" + $0 } ?? "Tap"
        }
    }

    /// Reads characters and named keys in braces: `ringo{Space}{Enter}`. The brace key itself is `{{}`.
    package static func script(_ script: String) throws(InputError) -> [Key] {
        var keys: [Key] = []
        keys.reserveCapacity(min(script.utf8.count, 64))
        var rest = script.nfc.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            try Limit.events.check(keys.count + 1)
            guard scalar == "{" else {
                keys.append(try Key(scalar))
                continue
            }
            guard let close = rest.dropFirst().firstIndex(of: "}") else {
                throw InputError("\(quoted("{" + String(rest))) lacks its closing brace; the brace key itself is {{}")
            }
            keys.append(try Key(name: String(rest[..<close])))
            rest = rest[close...].dropFirst()
        }
        return keys
    }
}
