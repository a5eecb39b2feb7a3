@_exported import IMECore

/// When a search box asks for results, written as on the command line: `debounce:200,max-wait=400,distinct`.
public struct Policy: Sendable, CustomStringConvertible {
    package enum Kind: String, CaseIterable, Sendable {
        case commitOnly = "commit-only"
        case live
        case earlyRead = "early-read"
        case delayedRead = "delayed-read"
        case debounce
        case throttle
        case lodashDebounce = "lodash-debounce"
        case lodashThrottle = "lodash-throttle"
        case imeAware = "ime-aware"
    }

    /// Which answers reach the screen when they arrive out of order.
    package enum Responses: String, CaseIterable, Sendable {
        case newest, cancel, any
    }

    /// Plain values only, so that a replay copies them for nothing.
    package struct Rules: Hashable, Sendable {
        package var kind: Kind
        package var delay: Double = 0
        package var maxWait: Double?
        package var asksOnLeadingEdge = false
        package var asksOnTrailingEdge = true
        package var skipsRepeats = false
        package var minimumLength = 0
        package var flushesOnCommit = false
        package var waitsForCompositionEnd = false
        package var skipsPendingLetters = false
        package var caches = false
        package var responses = Responses.newest
        /// For `ime-aware`: an answer of fewer rows than this is complete.
        package var pageSize = 100
        package var narrows = true
        /// For `ime-aware`: the first key is worth a query, as it is where it matches less than a page of rows.
        package var isEager = false
    }

    package let rules: Rules
    /// The policy as it was written.
    public let description: String

    public init(_ text: String) throws(InputError) {
        rules = try Rules(Specification(text))
        description = text.trimmed
    }
}
