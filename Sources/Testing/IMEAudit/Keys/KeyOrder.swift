import IMESupport

/// The order of events around a key that an IME takes, and what the key's events say.
package enum KeyOrder: String, Wording {
    case linux, firefox, windows, macos, safari

    /// What a key's event says that it is.
    package enum Name: Sendable {
        /// `Process`, 229.
        case process
        /// Its own name and key code.
        case own
    }

    package struct Events: Sendable {
        /// Its key code is 229 either way.
        package var keydown = Name.process
        package var keyups = [Name.own]
        package var keyupsOfEnter = [Name.own]
        /// Whether the keydown comes after the key's edit, and so after compositionend.
        package var isKeydownLate = false
        /// Whether compositionend is followed by one more input event, which is not composing.
        package var repeatsInput = false
    }

    package var events: Events { row.events }
    /// Whether the order was measured. The others were reported by their users, and are only played here.
    package var isMeasured: Bool { row.isMeasured }
    package var phrase: Phrase { row.name }

    private var row: (name: Phrase, isMeasured: Bool, events: Events) {
        switch self {
        case .linux: (Phrase("Chromium on Linux", "Linux の Chromium"), true, Events(keyupsOfEnter: []))
        case .firefox: (Phrase("Firefox", "Firefox ブラウザ"), true, Events(repeatsInput: true))
        case .windows:
            (
                Phrase("Chrome on Windows", "Windows の Chrome"), false,
                Events(keyups: [.process, .own], keyupsOfEnter: [.process])
            )
        case .macos: (Phrase("Chrome on macOS", "macOS の Chrome"), false, Events(keydown: .own))
        case .safari: (Phrase("Safari", "Safari ブラウザ"), false, Events(keydown: .own, isKeydownLate: true))
        }
    }
}
