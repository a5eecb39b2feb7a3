import IMESupport

/// The order of events around a key that an IME takes, and what the key's events say.
package enum KeyOrder: String, Wording {
    case linux, macos, safari

    /// The others are reported by their users, and only played here.
    package var isMeasured: Bool { self == .linux }

    package var phrase: Phrase {
        switch self {
        case .linux: Phrase("Chromium on Linux", "Linux の Chromium")
        case .macos: Phrase("Chrome on macOS", "macOS の Chrome")
        case .safari: Phrase("Safari", "Safari ブラウザ")
        }
    }
}
