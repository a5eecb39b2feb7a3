import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport
import IMESystem

extension Option {
    static let keyboard = Option(
        "keyboard", .choice("NAME", Keyboard.names), "romaji (default), flick, toggle, jis-kana or direct")
    static let ime = Option(
        "ime", .choice("NAME", TypingSettings.Engine.names), "builtin (default), or mozc to type into real Mozc")
    static let mozcUser = Option("mozc-user", .text("ACCOUNT"), "As root, the ordinary account to run Mozc as")
    static let dictionary = Option(
        "dictionary", .inputFile, "More candidates, in SKK's or Google IME's format; repeats")
    static let romajiTable = Option("romaji-table", .inputFile, "Romaji rules in Google IME's format, such as AZIK")
    static let liveConversion = Option("live-conversion", .none, "Show kanji while typing, without Space")
    static let toggleTimeout = Option("toggle-timeout", .text("MS"), "The pause that ends toggling (default 750)")
    static let platform = Option(
        "platform", .choice("NAME", Platform.Name.names),
        "generic (default), uikit, chromium, firefox, webkit or android; see imesim platforms")
}

extension OptionGroup {
    static let typing = OptionGroup(
        "Typing", [.keyboard, .ime, .mozcUser, .dictionary, .romajiTable, .liveConversion, .toggleTimeout, .platform])
}

extension Arguments {
    func romajiTable() throws -> RomajiTable {
        try self[.romajiTable].map { try RomajiTable(file: TextFile(input: $0)) } ?? .standard
    }

    /// Conversion offers the names of `catalogs` first.
    func typingSettings(converting catalogs: [Catalog]) throws -> TypingSettings {
        var settings = TypingSettings()
        settings.keyboard = try choice(.keyboard) ?? settings.keyboard
        settings.engine = try choice(.ime) ?? settings.engine
        settings.mozcUser = self[.mozcUser]
        settings.table = try romajiTable()
        settings.convertsLive = has(.liveConversion)
        settings.toggleTimeout = try number(.toggleTimeout, in: 10...60_000) ?? settings.toggleTimeout
        settings.platform = try self[.platform].map(Platform.init) ?? settings.platform
        if settings.engine == .mozc && has(.dictionary) {
            Terminal.warn("--dictionary is not used with --ime mozc, which has its own")
        }
        settings.convert(
            using: catalogs, dictionaries: try all(.dictionary).map { try WordList(file: TextFile(input: $0)) })
        return settings
    }
}
