import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESystem

/// A text field with a keyboard and an IME in front of it.
package final class TypingField {
    package private(set) var state = FieldState()
    private(set) var inputMethod: any InputMethod
    private let settings: TypingSettings
    private let japanese: any InputMethod
    private var kanaKeyboard: KanaKeyboard?
    private var isConverted = false
    private let narrowsPendingLetters: Bool

    package init(_ settings: TypingSettings) throws {
        self.settings = settings
        narrowsPendingLetters = settings.platform.showsHalfWidthPending
        switch settings.engine {
        case .builtIn:
            japanese = Composer(
                table: settings.table, converter: settings.converter, convertsLive: settings.convertsLive)
        case .mozc:
            if settings.convertsLive {
                throw InputError(
                    "Mozc has no live conversion; choose one or the other", settings: ["liveConversion", "ime"])
            }
            japanese = try Mozc(table: settings.table, user: settings.mozcUser)
        }
        inputMethod = japanese
        try clear()
    }

    /// Empties the field for the next trace. The built-in IME will list what is `offered` for a reading first.
    package func clear(keyboard: Keyboard? = nil, offered: [String: [String]] = [:]) throws {
        (japanese as? Composer)?.converter =
            offered.isEmpty ? settings.converter : OfferingConverter(offered: offered, base: settings.converter)
        try replace(with: FieldState())
        let keyboard = keyboard ?? settings.keyboard
        inputMethod = keyboard == .direct ? DirectInput(composesWords: settings.platform.composesLatinWords) : japanese
        kanaKeyboard =
            keyboard == .romaji || keyboard == .direct
            ? nil : KanaKeyboard(keyboard, toggleTimeout: settings.toggleTimeout)
    }

    /// The app sets the text, which ends any composition.
    package func replace(with new: FieldState) throws {
        try inputMethod.reset()
        state = new.committingMarkedText
        isConverted = false
    }

    @discardableResult
    package func press(_ key: Key, at time: Double = 0) throws -> Keystroke {
        let previous = state
        var committed = ""
        if let keys = kanaKeyboard?.keys(for: key, at: time, after: inputMethod.kanaBeforeCaret) {
            for key in keys { committed += try send(key) }
        } else {
            committed = try send(key)
        }
        try state.checkLimits()
        let endsComposition = previous.isComposing && (!committed.isEmpty || !state.isComposing)
        return Keystroke(previous: previous, field: state, committed: endsComposition ? committed : nil)
    }

    /// Returns what the key committed.
    private func send(_ key: Key) throws -> String {
        switch key {
        case .tap(let text): return try commit(text ?? inputMethod.predictions.first ?? state.marked)
        case .control(.blur): return try commit(state.marked)
        case .control(.modifier): return ""
        default: break
        }
        let response = try inputMethod.press(key)
        let committed = isConverted ? response.committed : withPlatformWidth(response.committed)
        if !committed.isEmpty { state.before += committed }
        state.marked = response.isConverted ? response.marked : withPlatformWidth(response.marked)
        isConverted = response.isConverted
        if !response.isConsumed { state.edit(with: key) }
        return committed
    }

    private func commit(_ text: String) throws -> String {
        try replace(with: FieldState(before: state.before + text, after: state.after))
        return text
    }

    private func withPlatformWidth(_ text: String) -> String {
        narrowsPendingLetters ? text.mappingScalars { ("ａ"..."ｚ").contains($0) ? $0.halfWidthASCII : $0 } : text
    }
}

extension FieldState {
    /// What a plain text field does with a key that the IME lets through.
    fileprivate mutating func edit(with key: Key) {
        switch key {
        case .character(let scalar): before.unicodeScalars.append(scalar)
        case .control(.space): before += " "
        case .control(.backspace): _ = before.popLast()
        case .control(.delete): after = String(after.dropFirst())
        case .control(.left): after = (before.popLast().map(String.init) ?? "") + after
        case .control(.right):
            before += after.prefix(1)
            after = String(after.dropFirst())
        case .control(.home):
            after = committedText
            before = ""
        case .control(.end):
            before = committedText
            after = ""
        default: break
        }
    }
}
