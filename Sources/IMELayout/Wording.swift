package enum Language: String, CaseIterable, Sendable {
    case english = "en"
    case japanese = "ja"
}

/// One line in both languages. `{{name}}` stands for a value.
package struct Phrase: Sendable {
    package let english: String
    package let japanese: String

    package init(_ english: String, _ japanese: String) {
        self.english = english
        self.japanese = japanese
    }
}

/// The lines of a report, as data. Each is a case, so a test can hold that neither language lacks one.
package protocol Wording: CaseIterable, Sendable {
    var phrase: Phrase { get }
}

extension Wording {
    package func text(in language: Language, _ values: [String: String] = [:]) -> String {
        switch language {
        case .english: phrase.english.filling(values)
        case .japanese: phrase.japanese.filling(values)
        }
    }
}
