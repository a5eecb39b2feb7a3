import IMECatalog
import IMEComposition
import IMEMatching
import IMEPolicy

extension Option {
    static let suggest = Option("suggest", .text("FACET"), "Suggest this column's values as tokens; repeats")
    static let suggestOn = Option(
        "suggest-on", .choice("focus|hash", ["focus", "hash"]), "Suggest on focus (default), or after #")
    static let suggestionsBeside = Option(
        "suggestions-beside", .none, "Show suggestions beside the results, not in their place")
    static let prefixTokens = Option(
        "prefix-tokens", .text("FACET"), "Make a token once a value's first two characters are typed; repeats")
    static let naiveTriggers = Option(
        "naive-triggers", .none, "Compare # and prefixes as raw text, which fails under an IME")
    static let allTags = Option("all-tags", .none, "A row needs all of a facet's tokens, not any one")
    static let noTokenDelete = Option("no-token-delete", .none, "Tokens cannot be deleted")
    static let noTokenCopy = Option("no-token-copy", .none, "Tokens cannot be copied")
}

extension OptionGroup {
    static let tokens = OptionGroup(
        "Tokens",
        [
            .suggest, .suggestOn, .suggestionsBeside, .prefixTokens, .naiveTriggers, .allTags, .noTokenDelete,
            .noTokenCopy,
        ])
}

extension Arguments {
    func fieldBehaviour(for catalog: Catalog) throws -> SearchField.Behaviour {
        if has(.suggestOn) || has(.suggestionsBeside), !has(.suggest) {
            throw InputError("say which tokens to suggest with --suggest FACET")
        }
        var behaviour = SearchField.Behaviour()
        behaviour.suggestedTokens = try all(.suggest).flatMap { try catalog.tokens(inFacet: $0.nfc) }
        behaviour.prefixTokens = try all(.prefixTokens).flatMap { try catalog.tokens(inFacet: $0.nfc) }
        let inKanji = (behaviour.suggestedTokens + behaviour.prefixTokens).map(\.label).filter {
            $0.unicodeScalars.contains(where: \.isKanji)
        }
        if !inKanji.isEmpty, !has(.noMeCab), let guesses = GuessedReadings.of(inKanji, most: 1) {
            behaviour.labelReadings = Dictionary(zip(inKanji, guesses.map { $0.first ?? "" })) { first, _ in first }
        }
        behaviour.suggestionTrigger = try choice(.suggestOn) ?? behaviour.suggestionTrigger
        behaviour.suggestionsReplaceResults = !has(.suggestionsBeside)
        behaviour.usesNaiveTriggers = has(.naiveTriggers)
        behaviour.allowsDeletingTokens = !has(.noTokenDelete)
        behaviour.allowsCopyingTokens = !has(.noTokenCopy)
        return behaviour
    }
}
