import IMEMatching
import IMEMeasurement

/// Turns a kana keyboard's keys into what an IME understands: kana, and Backspace to replace the last one.
struct KanaKeyboard {
    private let keyboard: Keyboard
    private let toggleTimeout: Double
    private var lastTap: (row: Int, step: Int, time: Double)?

    init(_ keyboard: Keyboard, toggleTimeout: Double) {
        self.keyboard = keyboard
        self.toggleTimeout = toggleTimeout
    }

    mutating func keys(for key: Key, at time: Double, after last: Unicode.Scalar?) -> [Key] {
        let previousTap = lastTap
        lastTap = nil
        switch key {
        case .control(.modifier):
            guard let last, let cycle = KanaKeypad.modifierCycle(of: last), let index = cycle.firstIndex(of: last)
            else { return [] }
            return Self.replacingLast(with: cycle[(index + 1) % cycle.count])
        case .character(let scalar) where keyboard == .jisKana:
            let kana = Keyboard.jisKanaLayout.first { $0.key == scalar }?.kana ?? scalar.fullWidth
            return last.flatMap { Self.voicing($0, with: kana) }.map(Self.replacingLast) ?? [.character(kana)]
        case .character(let scalar) where keyboard == .toggle:
            guard let row = Self.toggleRow(for: scalar) else { return [.character(scalar.fullWidth)] }
            let kana = KanaKeypad.toggleRows[row]
            if let previousTap, previousTap.row == row, time - previousTap.time < toggleTimeout {
                lastTap = (row, previousTap.step + 1, time)
                return Self.replacingLast(with: kana[(previousTap.step + 1) % kana.count])
            }
            lastTap = (row, 0, time)
            return [.character(kana[0])]
        case .character(let scalar):
            return [.character(scalar.fullWidth)]
        case .control(.right) where previousTap != nil:
            return []
        default:
            return [key]
        }
    }

    private static func replacingLast(with kana: Unicode.Scalar) -> [Key] { [.control(.backspace), .character(kana)] }

    /// A digit stands for its key on a phone's keypad: 1 is the row of あ, and 0 is the tenth, that of わ.
    private static func toggleRow(for key: Unicode.Scalar) -> Int? {
        key.isASCIIDigit ? (Int(key.value) - 0x30 + 9) % 10 : KanaKeypad.toggleRows.firstIndex { $0[0] == key }
    }

    private static func voicing(_ kana: Unicode.Scalar, with mark: Unicode.Scalar) -> Unicode.Scalar? {
        guard mark == "゛" || mark == "゜" else { return nil }
        let composed = (String(kana) + (mark == "゛" ? "\u{3099}" : "\u{309A}")).nfc.unicodeScalars
        return composed.count == 1 ? composed.first : nil
    }
}
