import IMEMatching
import IMEPolicy

extension Backend {
    /// Whether it is known how it matches, so that a complete answer can serve later texts.
    package var canNarrow: Bool { index != nil || isKeyed }

    /// Whether every row that matches `narrow` is in a complete answer to `wide`.
    package func covers(_ wide: SearchRequest, _ narrow: SearchRequest) -> Bool {
        if let index { return index.covers(wide, narrow) }
        return isKeyed && !wide.isEmpty && !narrow.isEmpty && wide.hasSameFilter(as: narrow)
            && IMEMatcher.standard.covers(wide.text, narrow.text)
    }
}

extension Answer {
    /// Whether it was asked for by this version's keys, with a limit, and can be matched by the client.
    package var isKeyed: Bool { keysVersion == SearchKeys.version && limit != nil && readings != nil }

    /// Whether the service sent fewer rows than it was asked for, and so has no more.
    package var isUnderLimit: Bool { limit.map { count < $0 } ?? false }

    /// What a client that fetched this many of the rows shows for a text. With readings it matches and ranks them
    /// itself; without, it shows them as they came.
    package func rows(for text: String, fetching fetched: Int) -> [(name: String, reading: String)] {
        guard let readings else { return names.prefix(fetched).map { ($0, "") } }
        return Self.matching(Array(zip(names, readings).prefix(fetched)), text)
    }

    /// Tokens with no text list all their rows.
    static func matching(_ rows: [(name: String, reading: String)], _ text: String) -> [(name: String, reading: String)]
    {
        text.isEmpty ? rows : IMEMatcher.standard.rank(rows, for: text).map { rows[$0] }
    }
}
