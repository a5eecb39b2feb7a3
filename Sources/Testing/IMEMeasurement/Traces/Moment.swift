import IMEPolicy

/// The search field as the app sees it at one instant of a trace.
package struct Moment: Sendable {
    package let time: Double
    /// The key or action behind it.
    package let cause: String
    package let field: FieldState
    package let tokens: [SearchToken]
    package let scope: SearchToken?
    /// What a policy reads. Text after `#` is not searched, and nor is anything while suggestions hide the results.
    package let searchedField: FieldState
    package let searchedTokens: [SearchToken]
    package let reachesShouldChange: Bool

    /// Unless `searched` says otherwise, a policy reads the field and the tokens as they stand.
    package init(
        time: Double, cause: String = "", field: FieldState, tokens: [SearchToken] = [], scope: SearchToken? = nil,
        searched: (field: FieldState, tokens: [SearchToken])? = nil, reachesShouldChange: Bool = true
    ) {
        self.time = time
        self.cause = cause
        self.field = field
        self.tokens = tokens
        self.scope = scope
        (searchedField, searchedTokens) = searched ?? (field, tokens)
        self.reachesShouldChange = reachesShouldChange
    }

    /// As the field was before any edit.
    package var isBlank: Bool { !field.isComposing && field.committedText.isEmpty && tokens.isEmpty && scope == nil }
}
