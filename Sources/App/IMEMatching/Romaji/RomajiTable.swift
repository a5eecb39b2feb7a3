import IMEPolicy

/// An IME's rules from keys to kana.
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

    /// `ruleFor` gives the rule for exactly some keys. It is asked about every run of keys that can be pending.
    package init(rules: [Rule], ruleFor: (String) -> Rule?) {
        var entries: [ExactText: Entry] = [:]
        for rule in rules {
            var keys = ""
            for scalar in rule.keys.unicodeScalars {
                if !keys.isEmpty { entries[ExactText(keys)]?.mayContinue = true }
                keys.unicodeScalars.append(scalar)
                if entries[ExactText(keys)] == nil {
                    entries[ExactText(keys)] = Entry(rule: ruleFor(keys))
                }
            }
        }
        self.entries = entries
        self.rules = rules
        isCaseSensitive = rules.contains { $0.keys.utf8.contains { (0x41...0x5A).contains($0) } }
    }

    /// Nil if no rule starts with `keys`.
    package func entry(for keys: String) -> Entry? {
        let hasCapitals = !isCaseSensitive && keys.withBytes { $0.contains { (0x41...0x5A).contains($0) } }
        return entries[ExactText(hasCapitals ? keys.lowercased() : keys)]
    }
}
