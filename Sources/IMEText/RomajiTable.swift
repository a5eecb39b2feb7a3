import IMECore

/// An IME's rules from keys to kana, compiled into an ICU transliterator.
package struct RomajiTable: Sendable {
    /// `tt` gives っ and leaves `t` pending.
    package struct Rule: Equatable, Sendable {
        package let keys: String
        package let kana: String
        package let pending: String

        package init(_ keys: String, _ kana: String, pending: String = "") {
            self.keys = keys
            self.kana = kana
            self.pending = pending
        }
    }

    /// What the table makes of some keys.
    package struct Entry: Sendable {
        /// The rule for exactly these keys.
        package var rule: Rule?
        /// Whether a longer rule starts with them. `n` has a rule and may still become `na`.
        package var mayContinue = false
    }

    package let rules: [Rule]
    /// Only a table with capitals in its keys tells them from small letters.
    package let isCaseSensitive: Bool
    private let entries: [ExactText: Entry]

    /// Stands between a rule's kana and its pending keys in ICU's output. No file can put a tab in a rule.
    private static let separator: Unicode.Scalar = "\t"

    /// A later rule replaces an earlier one with the same keys.
    package init(rules listed: [Rule]) throws(InputError) {
        var seen = Set<ExactText>()
        let unique = Array(listed.reversed().filter { seen.insert(ExactText($0.keys)).inserted }.reversed())
        guard let transliterator = Transliterator(rules: Self.icuRules(for: unique)) else {
            throw InputError("ICU could not compile the romaji table")
        }
        // Every run of keys that can be pending goes through ICU once, here, so that typing is a lookup.
        var entries: [ExactText: Entry] = [:]
        for rule in unique {
            var keys = ""
            for scalar in rule.keys.unicodeScalars {
                if !keys.isEmpty { entries[ExactText(keys)]?.mayContinue = true }
                keys.unicodeScalars.append(scalar)
                if entries[ExactText(keys)] == nil {
                    entries[ExactText(keys)] = Entry(rule: Self.rule(for: keys, in: transliterator))
                }
            }
        }
        self.entries = entries
        rules = unique
        isCaseSensitive = unique.contains { $0.keys.utf8.contains { (0x41...0x5A).contains($0) } }
    }

    /// Nil if no rule starts with `keys`.
    package func entry(for keys: String) -> Entry? {
        let hasCapitals = !isCaseSensitive && keys.withBytes { $0.contains { (0x41...0x5A).contains($0) } }
        return entries[ExactText(hasCapitals ? keys.lowercased() : keys)]
    }

    /// Anchored at both ends: an IME converts the pending keys as a whole, or not yet. Longest first, or
    /// ICU refuses `na` as masked by `n`.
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
