import IMECore

/// A search request reduced to a number, so that the state machines compare and copy no strings.
package struct Query: Hashable, Sendable {
    package let id: Int32
    /// Characters of text, for `min-length`. A request with tokens is long enough for any minimum.
    let length: Int32

    package static let empty = Query(id: 0, length: 0)
}

/// Gives each distinct request its `Query`. Number 0 is the empty request.
package struct QueryTable: Sendable {
    package private(set) var requests = [SearchRequest(text: "")]
    private var queries: [SearchRequest: Query] = [:]

    package init() {}

    package subscript(query: Query) -> SearchRequest { requests[Int(query.id)] }

    package mutating func query(for request: SearchRequest) -> Query {
        if request.isEmpty { return .empty }
        if let known = queries[request] { return known }
        let length = request.tokens.isEmpty ? Int32(clamping: request.text.unicodeScalars.count) : .max
        let query = Query(id: Int32(requests.count), length: length)
        queries[request] = query
        requests.append(request)
        return query
    }

    package mutating func read(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?) -> FieldReading {
        func query(_ text: String) -> Query { self.query(for: SearchRequest(text: text, tokens: tokens, scope: scope)) }
        let text = query(field.text)
        let pending = field.pendingLetterCount
        var settled = field
        settled.marked.unicodeScalars.removeLast(pending)
        return FieldReading(
            text: text, committed: field.marked.isEmpty ? text : query(field.committedText),
            settled: pending == 0 ? text : query(settled.text), isComposing: field.isComposing,
            isConverted: field.marked.unicodeScalars.contains { $0.properties.isIdeographic })
    }
}

/// The field after an edit, in each of the ways that a policy may read it.
package struct FieldReading: Sendable {
    package var text = Query.empty
    /// Without the marked text.
    package var committed = Query.empty
    /// Without pending letters: りん for りんｇ.
    package var settled = Query.empty
    package var isComposing = false
    /// Whether the marked text has kanji.
    var isConverted = false
    /// False for an edit that the platform hides from UIKit's should-change callback.
    package var reachesShouldChange = true

    package static let empty = FieldReading()

    /// An edit changes what is searched for, or happens during a composition. So a commit that leaves the text the
    /// same is an edit, and Enter outside a composition is not.
    package func isEdit(after previous: FieldReading) -> Bool {
        text != previous.text || isComposing || previous.isComposing
    }
}

extension FieldState {
    /// Letters at the end of the marked text that are waiting to become kana: at most three consonants.
    /// After a Latin vowel they are the end of a Latin word instead.
    package var pendingLetterCount: Int {
        var count = 0
        for scalar in marked.unicodeScalars.reversed() {
            let letter = (0xFF41...0xFF5A).contains(scalar.value) ? scalar.value - 0xFEE0 : scalar.value
            guard (0x61...0x7A).contains(letter) else { break }
            if "aiueo".unicodeScalars.contains(where: { $0.value == letter }) { return 0 }
            count += 1
        }
        return min(count, 3)
    }
}
