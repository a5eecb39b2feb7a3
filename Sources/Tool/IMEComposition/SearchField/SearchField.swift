import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

/// A search field with tokens and a scope bar, after UIKit's `UISearchTextField` and SwiftUI's `searchable`.
/// Tokens always stand before the text.
public struct SearchField: Sendable {
    /// What the app has chosen.
    public struct Behaviour: Sendable {
        /// When suggested tokens show.
        #if hasAttribute(nonexhaustive)
            @nonexhaustive
        #endif
        public enum SuggestionTrigger: String, CaseIterable, Sendable {
            /// On focus, while the field is empty.
            case focus
            /// Once the text starts with `#`.
            case hash
        }

        /// The tokens that may be offered, in order.
        public var suggestedTokens: [SearchToken] = []
        /// When they are offered.
        public var suggestionTrigger = SuggestionTrigger.focus
        /// True as on iOS; false as on macOS, where both show.
        public var suggestionsReplaceResults = true
        /// Typing the first two characters of one of these labels turns the text into its token.
        public var prefixTokens: [SearchToken] = []
        /// Kana for labels written in kanji, so that both triggers work before conversion.
        public var labelReadings: [String: String] = [:]
        /// Compares raw text, as apps usually do. Under an IME `#` arrives as ＃ and `bu` as ぶ, so both then fail.
        public var usesNaiveTriggers = false
        /// Whether the user can delete a selected token.
        public var allowsDeletingTokens = true
        /// Whether the user can copy one.
        public var allowsCopyingTokens = true
        /// Whether the scope bar waits for text or a token, instead of showing on focus.
        public var hidesScopeBarUntilSearch = false

        /// A field that offers no tokens.
        public init() {}
    }

    /// What it was made with.
    public let behaviour: Behaviour
    /// The text after the tokens.
    public private(set) var field = FieldState()
    /// In the order shown.
    public private(set) var tokens: [SearchToken] = []
    /// An index into `tokens`.
    public private(set) var selectedToken: Int?
    /// What the scope bar has chosen.
    public var scope: SearchToken?
    /// Whether the field has the keyboard.
    public private(set) var isFocused = false
    private var clipboard: SearchToken?
    private let triggers: TokenTriggers

    /// An empty field, without focus.
    public init(behaviour: Behaviour = Behaviour()) { self.init(behaviour: behaviour, table: .standard) }

    package init(behaviour: Behaviour, table: RomajiTable) {
        self.behaviour = behaviour
        triggers = TokenTriggers(behaviour, table: table)
    }

    /// What to search for. Text after `#` picks a token, and is not searched.
    public var request: SearchRequest {
        SearchRequest(text: triggers.textAfterHash(field.text) == nil ? field.text : "", tokens: tokens, scope: scope)
    }

    /// The tokens on offer now: those not yet chosen, narrowed by what has been typed.
    public var suggestions: [SearchToken] {
        guard isFocused, !behaviour.suggestedTokens.isEmpty else { return [] }
        let typed: String? =
            switch behaviour.suggestionTrigger {
            case .hash: triggers.textAfterHash(field.text)
            // Suggestions that replace the results must give way as soon as there is something to search for.
            case .focus: behaviour.suggestionsReplaceResults && !request.isEmpty ? nil : field.text
            }
        return typed.map { triggers.suggestions(for: $0).filter { !has($0) } } ?? []
    }

    /// Whether there is something to search for, and no suggestions stand in its place.
    public var showsResults: Bool { !request.isEmpty && !(behaviour.suggestionsReplaceResults && !suggestions.isEmpty) }

    /// Whether the scope bar is in view.
    public var showsScopeBar: Bool {
        behaviour.hidesScopeBarUntilSearch ? !field.text.isEmpty || !tokens.isEmpty : isFocused
    }

    /// Gives the field the keyboard.
    public mutating func focus() { isFocused = true }

    /// Commits any marked text as it stands.
    public mutating func blur() {
        field = field.committingMarkedText
        isFocused = false
        selectedToken = nil
    }

    /// The user changed the text. Typing replaces a selected token, and a typed prefix may become a token.
    public mutating func edit(_ new: FieldState) {
        let isChange = new.text != field.text
        replay(new)
        guard isChange else { return }
        deleteSelectedToken()
        if let token = triggers.token(forPrefix: new.text), !has(token) { replaceText(with: token) }
    }

    /// Takes a recorded state as it stands, with no trigger.
    package mutating func replay(_ state: FieldState) {
        field = state
        isFocused = true
    }

    /// At `index`, or after the other tokens. A token that is already there stays where it is.
    public mutating func insert(_ token: SearchToken, at index: Int? = nil) {
        guard !has(token) else { return }
        tokens.insert(token, at: min(max(index ?? tokens.count, 0), tokens.count))
        selectedToken = nil
    }

    /// Nil, or an index that has no token, selects none.
    public mutating func selectToken(at index: Int?) {
        selectedToken = index.flatMap { tokens.indices.contains($0) ? $0 : nil }
    }

    /// Deletes it if the behaviour allows, and ends the selection either way.
    public mutating func deleteSelectedToken() {
        if let selectedToken, behaviour.allowsDeletingTokens { tokens.remove(at: selectedToken) }
        selectedToken = nil
    }

    /// Backspace with no text before the caret: the first press selects the last token, and the second deletes it.
    public mutating func backspaceIntoTokens() {
        if selectedToken == nil { selectToken(at: tokens.count - 1) } else { deleteSelectedToken() }
    }

    /// Keeps it for `pasteToken`, if the behaviour allows.
    public mutating func copySelectedToken() {
        if let selectedToken, behaviour.allowsCopyingTokens { clipboard = tokens[selectedToken] }
    }

    /// Inserts the token last copied, at `index` or after the others.
    public mutating func pasteToken(at index: Int? = nil) {
        if let clipboard { insert(clipboard, at: index) }
    }

    /// Turns the text, or a range of its characters, into a token. This is also how a suggestion is chosen.
    /// Marked text that the range touches is committed.
    public mutating func replaceText(in range: Range<Int>? = nil, with token: SearchToken) {
        let text = Array(field.text)
        let cut = (range ?? text.indices).clamped(to: text.indices)
        let marked = (field.before.count..<field.before.count + field.marked.count).clamped(to: text.indices)
        func kept(_ part: Range<Int>) -> String { String(part.filter { !cut.contains($0) }.map { text[$0] }) }
        field = FieldState(
            before: kept(0..<marked.lowerBound), marked: kept(marked), after: kept(marked.upperBound..<text.count))
        if cut.overlaps(marked) { field = field.committingMarkedText }
        insert(token)
    }

    private func has(_ token: SearchToken) -> Bool {
        tokens.contains(where: token.selectsSameRows)
    }
}

extension SearchField {
    private static let savedVersion = 1

    /// Focus, text, tokens and scope as versioned JSON. Marked text is saved as committed, since no IME resumes it.
    public var saved: String {
        let json: JSON = [
            "version": JSON(Self.savedVersion), "focused": .bool(isFocused), "text": .string(field.text),
            "tokens": .array(tokens.map(\.json)), "scope": scope?.json ?? .null,
        ]
        return json.text
    }

    /// Leaves the field as it was if `saved` is damaged or from a later version.
    public mutating func restore(from saved: String) throws {
        let json = try JSON(parsing: saved)
        try json.checkVersion(upTo: Self.savedVersion)
        let text = try json.requiredText("text")
        let restored = try json.requiredArray("tokens").map(SearchToken.init(json:))
        scope = try json["scope"].map(SearchToken.init(json:))
        field = FieldState(before: text)
        tokens = restored
        selectedToken = nil
        isFocused = json["focused"]?.bool ?? false
    }
}
