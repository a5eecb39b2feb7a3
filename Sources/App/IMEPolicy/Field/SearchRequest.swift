/// One value of a catalog's facet, chosen as a token or as a scope.
public struct SearchToken: Hashable, Sendable {
    /// The catalog's column, such as `genre`.
    public var facet: String
    /// What a row must hold in that column.
    public var value: String
    /// What the user sees. It plays no part in matching.
    public var label: String

    /// The label defaults to the value.
    public init(facet: String, value: String, label: String? = nil) {
        self.facet = facet
        self.value = value
        self.label = label ?? value
    }

    /// Labels play no part in this, unlike in `==`.
    package func selectsSameRows(as other: SearchToken) -> Bool { facet == other.facet && value == other.value }
}

/// Everything that one search depends on.
public struct SearchRequest: Hashable, Sendable {
    /// As typed, with any marked text.
    public var text: String
    /// Tokens of one facet are alternatives; different facets must all hold.
    public var tokens: [SearchToken]
    /// A further condition, from a scope bar.
    public var scope: SearchToken?

    /// A request for a text, with any tokens and scope.
    public init(text: String, tokens: [SearchToken] = [], scope: SearchToken? = nil) {
        self.text = text
        self.tokens = tokens
        self.scope = scope
    }

    /// An empty request is no query: its answer is the empty list. A scope alone has nothing to narrow.
    package var isEmpty: Bool { text.isEmpty && tokens.isEmpty }

    package var hasFilter: Bool { !tokens.isEmpty || scope != nil }

    package func hasSameFilter(as other: SearchRequest) -> Bool { tokens == other.tokens && scope == other.scope }

    /// The tokens and scope in brackets, then the text.
    package var summary: String {
        tokens.map { "[\($0.label)] " }.joined() + (scope.map { "[scope \($0.label)] " } ?? "") + text
    }

    /// Texts are compared by their bytes. String's own hash normalises the text first, which costs several times a
    /// search of a small catalog.
    public static func == (left: Self, right: Self) -> Bool {
        ExactText(left.text) == ExactText(right.text) && left.hasSameFilter(as: right)
    }

    /// Agrees with `==`.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(ExactText(text))
        if !tokens.isEmpty { hasher.combine(tokens) }
        if let scope { hasher.combine(scope) }
    }
}
