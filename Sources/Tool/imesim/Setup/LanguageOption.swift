import Foundation
import IMESupport

extension Option {
    static let language = Option(
        "lang", .choice("en|ja", Language.names), "The language of verdicts and reports (default: the locale's)")
}

extension Arguments {
    func language() throws -> Language {
        let environment = ProcessInfo.processInfo.environment
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty } ?? ""
        return try choice(.language) ?? (locale.lowercased().hasPrefix("ja") ? .japanese : .english)
    }
}
