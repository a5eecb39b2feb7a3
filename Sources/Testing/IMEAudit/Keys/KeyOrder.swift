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

    package var events: Events {
        switch self {
        case .linux: Events(keyupsOfEnter: [])
        case .firefox: Events(repeatsInput: true)
        case .windows: Events(keyups: [.process, .own], keyupsOfEnter: [.process])
        case .macos: Events(keydown: .own)
        case .safari: Events(keydown: .own, isKeydownLate: true)
        }
    }

    /// The others are reported by their users, and only played here.
    package var isMeasured: Bool { self == .linux || self == .firefox }

    package var phrase: Phrase {
        switch self {
        case .linux: Phrase("Chromium on Linux", "Linux の Chromium")
        case .firefox: Phrase("Firefox", "Firefox ブラウザ")
        case .windows: Phrase("Chrome on Windows", "Windows の Chrome")
        case .macos: Phrase("Chrome on macOS", "macOS の Chrome")
        case .safari: Phrase("Safari", "Safari ブラウザ")
        }
    }
}
