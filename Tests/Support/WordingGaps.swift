import IMEMatching
import IMESupport

extension Wording {
    /// The lines whose Japanese is missing, is not Japanese, or fills in other values than the English does.
    package static var gaps: [String] {
        func placeholders(in text: String) -> Set<Substring> {
            Set(
                text.split(separator: "{{", omittingEmptySubsequences: false).dropFirst().map {
                    $0.prefix { $0 != "}" }
                })
        }
        return allCases.filter { line in
            let english = line.phrase.english
            let japanese = line.phrase.japanese
            return english.isEmpty || !japanese.unicodeScalars.contains { $0.isEverydayJapanese }
                || placeholders(in: english) != placeholders(in: japanese)
        }.map { "\($0)" }
    }
}
