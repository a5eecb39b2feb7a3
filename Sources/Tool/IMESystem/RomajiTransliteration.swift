import IMEMatching
import IMEPolicy

extension RomajiTable {
    /// The built-in rules, compiled as any other table is.
    package static let standard: RomajiTable = {
        do {
            return try RomajiTable(rules: standardRules)
        } catch {
            preconditionFailure("the built-in romaji table is invalid: \(error)")
        }
    }()

    /// Stands between a rule's kana and its pending keys in ICU's output. No file can put a tab in a rule.
    private static let separator: Unicode.Scalar = "\t"

    /// Compiles the rules into an ICU transliterator. A later rule replaces an earlier one with the same keys.
    package init(rules listed: [Rule]) throws(InputError) {
        var seen = Set<ExactText>()
        let unique = Array(listed.reversed().filter { seen.insert(ExactText($0.keys)).inserted }.reversed())
        guard let transliterator = Transliterator(rules: Self.icuRules(for: unique)) else {
            throw InputError("ICU could not compile the romaji table")
        }
        // Every run of keys that can be pending goes through ICU once, here, so that typing is a lookup.
        self.init(rules: unique) { Self.rule(for: $0, in: transliterator) }
    }

    /// Each rule is anchored at both ends, since an IME converts the pending keys as a whole or not at all. The longest
    /// come first, or ICU would refuse `na` as masked by `n`.
    private static func icuRules(for rules: [Rule]) -> String {
        rules.sorted { $0.keys.utf16.count > $1.keys.utf16.count }.map { rule in
            let output = rule.kana + String(separator) + rule.pending
            return "^\(Transliterator.literal(rule.keys))$ > \(Transliterator.literal(output));"
        }.joined(separator: "\n")
    }

    private static func rule(for keys: String, in transliterator: Transliterator) -> Rule? {
        let parts = transliterator.transliterate(keys)?.unicodeScalars.split(
            separator: separator, omittingEmptySubsequences: false)
        guard let parts, parts.count == 2 else { return nil }
        return Rule(keys, String(parts[0]), pending: String(parts[1]))
    }
}
