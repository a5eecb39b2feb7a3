import IMEPolicy

package enum Language: String, CaseIterable, Sendable {
    case english = "en"
    case japanese = "ja"
}

/// One line in both languages. `{{name}}` stands for a value.
package struct Phrase: Wordable, Sendable {
    package let english: String
    package let japanese: String

    package init(_ english: String, _ japanese: String) {
        self.english = english
        self.japanese = japanese
    }

    package func text(in language: Language) -> String { language == .english ? english : japanese }
}

/// What can stand for a `{{name}}`: a phrase, or a string that is the same in every language.
package protocol Wordable {
    func text(in language: Language) -> String
}

extension String: Wordable {
    package func text(in language: Language) -> String { self }
}

extension Sequence where Element: Wordable {
    package func joined(by separator: Phrase) -> Phrase {
        Phrase(
            map { $0.text(in: .english) }.joined(separator: separator.english),
            map { $0.text(in: .japanese) }.joined(separator: separator.japanese))
    }

    /// With commas between.
    package var listed: Phrase { joined(by: Phrase(", ", "、")) }
    /// Sentences run together.
    package var paragraph: Phrase { joined(by: Phrase(" ", "")) }
}

/// The lines of a report, as data. Each is a case, so a test can hold that neither language lacks one.
package protocol Wording: CaseIterable, Sendable {
    var phrase: Phrase { get }
}

extension Phrase {
    /// With its values filled in, for whichever language is chosen later.
    package func filling(_ values: [String: any Wordable]) -> Phrase {
        let inJapanese = values.mapValues { $0.text(in: .japanese) }
        // Japanese sets Latin words off with spaces, and its own words not.
        var template = japanese
        for (name, value) in inJapanese {
            if value.prefix(1).isWide { template.replace(" {{\(name)}}", with: "{{\(name)}}") }
            if value.suffix(1).isWide { template.replace("{{\(name)}} ", with: "{{\(name)}}") }
        }
        return Phrase(english.filling(values.mapValues { $0.text(in: .english) }), template.filling(inJapanese))
    }
}

extension Wording {
    package func callAsFunction(_ values: [String: any Wordable] = [:]) -> Phrase { phrase.filling(values) }

    package func text(in language: Language, _ values: [String: String] = [:]) -> String {
        self(values).text(in: language)
    }
}

extension Substring {
    fileprivate var isWide: Bool { String(self).displayWidth == 2 }
}

extension Int {
    /// `3 traces` in English, and `3 件` in Japanese.
    package func counted(_ noun: String, _ counter: String = "件") -> Phrase {
        Phrase(counting(noun), "\(Double(self).grouped()) \(counter)")
    }
}
