import IMECatalog
import IMEMatching
import IMEPolicy
import IMESystem

/// The `#` and typed-prefix triggers, in the form that survives an IME and in the naive one.
struct TokenTriggers: Sendable {
    private let behaviour: SearchField.Behaviour
    private let labels: SearchIndex?
    private var prefixes: [String: [SearchToken]] = [:]

    private static let prefixLength = 2

    init(_ behaviour: SearchField.Behaviour, table: RomajiTable) {
        self.behaviour = behaviour
        let catalog = Catalog(
            rows: behaviour.suggestedTokens.map { ($0.label, behaviour.labelReadings[$0.label] ?? "") })
        let matcher: Matcher = behaviour.usesNaiveTriggers ? .caseless : .ime
        labels = catalog.count == 0 ? nil : SearchIndex(catalog, matcher: matcher, requiresAllTags: false, table: table)
        for token in behaviour.prefixTokens {
            let prefix = comparable(String(token.label.prefix(Self.prefixLength)))
            let reading = (behaviour.labelReadings[token.label] ?? token.label).prefix(Self.prefixLength)
            let typedForms =
                behaviour.usesNaiveTriggers ? [] : [table.transliterate(prefix).folded, String(reading).folded]
            for form in Set([prefix] + typedForms) { prefixes[form, default: []].append(token) }
        }
    }

    /// Nil unless the text starts with the trigger.
    func textAfterHash(_ text: @autoclosure () -> String) -> String? {
        guard behaviour.suggestionTrigger == .hash, labels != nil else { return nil }
        let text = text()
        return comparable(String(text.prefix(1))) == "#" ? String(text.dropFirst()) : nil
    }

    func suggestions(for typed: String) -> [SearchToken] {
        guard !typed.isEmpty, let labels else { return behaviour.suggestedTokens }
        return labels.positions(for: SearchRequest(text: typed), limit: .max).map { behaviour.suggestedTokens[$0] }
    }

    /// A prefix that two tokens share picks neither.
    func token(forPrefix text: String) -> SearchToken? {
        prefixes.isEmpty ? nil : prefixes[comparable(text)].flatMap { $0.count == 1 ? $0[0] : nil }
    }

    private func comparable(_ text: String) -> String { behaviour.usesNaiveTriggers ? text.lowercased() : text.folded }
}
