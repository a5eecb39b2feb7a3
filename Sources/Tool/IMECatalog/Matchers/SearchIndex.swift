import IMEMatching
import IMEPolicy
import IMESystem

/// When a row matches a text.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum Matcher: String, CaseIterable, Sendable {
    /// Its name contains the text.
    case contains
    /// Its name starts with the text.
    case prefix
    /// Its name contains the trimmed text, ignoring case.
    case caseless
    /// Its name or reading contains the text, ignoring case, width, and hiragana against katakana.
    case kana
    /// The text could be on its way to its name or reading. Best rows first.
    case ime
    /// Like `ime`, and the last kana may still be toggled along its row.
    case imeToggle = "ime-toggle"
}

/// One way of matching text. Tokens and scopes are the same for all of them.
protocol TextMatching: Sendable {
    /// The catalog positions of the first `limit` rows that match and are admitted.
    func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int]
    /// Whether every row that can match `narrow` matches `wide`, in any catalog.
    func covers(_ wide: String, _ narrow: String) -> Bool
}

/// A catalog made ready to search.
public struct SearchIndex: Sendable {
    package let catalog: Catalog
    package let matcher: Matcher
    private let table: RomajiTable
    private let requiresAllTags: Bool
    private let matching: any TextMatching

    /// Tokens of one facet are alternatives, unless `requiresAllTags` asks for rows that carry them all.
    public init(_ catalog: Catalog, matcher: Matcher = .ime, requiresAllTags: Bool = false) {
        self.init(catalog, matcher: matcher, requiresAllTags: requiresAllTags, table: .standard)
    }

    package init(_ catalog: Catalog, matcher: Matcher, requiresAllTags: Bool, table: RomajiTable) {
        self.catalog = catalog
        self.matcher = matcher
        self.table = table
        self.requiresAllTags = requiresAllTags
        switch matcher {
        case .ime, .imeToggle:
            matching = RankedMatcher(catalog, matcher: IMEMatcher(table: table, allowsToggle: matcher == .imeToggle))
        case .contains, .prefix, .caseless, .kana: matching = SubstringMatcher(catalog, matcher: matcher)
        }
    }

    /// The first `limit` matching rows, or all of them.
    public func rows(for request: SearchRequest, limit: Int? = nil) -> [Catalog.Row] {
        positions(for: request, limit: limit ?? .max).map { catalog[$0] }
    }

    /// Narrows this index's own answers, for `SearchDriver`. It looks only at the rows that it is given.
    public var narrowing: Narrowing<Catalog.Row> {
        Narrowing(covers: covers) { rows, request in
            let known = rows.map(\.position).sorted()
            let local = SearchIndex(
                catalog.selecting(known), matcher: matcher, requiresAllTags: requiresAllTags, table: table)
            return local.positions(for: request, limit: .max).map { catalog[known[$0]] }
        }
    }

    package func positions(for request: SearchRequest, limit: Int) -> [Int] {
        guard !request.isEmpty, limit > 0 else { return [] }
        guard request.hasFilter else { return matching.positions(matching: request.text, limit: limit, admits: nil) }
        let filter = RowFilter(request, catalog: catalog, requiresAllTags: requiresAllTags)
        return matching.positions(matching: request.text, limit: limit, admits: filter.admits)
    }

    @Sendable package func covers(_ wide: SearchRequest, _ narrow: SearchRequest) -> Bool {
        !wide.isEmpty && !narrow.isEmpty && wide.hasSameFilter(as: narrow) && matching.covers(wide.text, narrow.text)
    }
}
