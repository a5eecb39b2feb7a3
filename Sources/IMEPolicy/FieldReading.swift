import IMECore

/// A search request reduced to a number, so that the state machines compare and copy no strings.
@usableFromInline
package struct Query: Hashable, Sendable {
    /// One word, which passes in a register: the request's number above, and its length below.
    @usableFromInline let bits: Int64

    @inlinable package var id: Int32 { Int32(truncatingIfNeeded: bits >> 32) }
    /// Characters of text, for `min-length`. A request with tokens is long enough for any minimum.
    var length: Int32 { Int32(truncatingIfNeeded: bits) }

    @inlinable package static var empty: Query { Query(id: 0, length: 0) }

    @inlinable init(id: Int32, length: Int32) { bits = Int64(id) << 32 | Int64(length) }

    @inlinable package static func == (left: Query, right: Query) -> Bool { left.bits == right.bits }
}

/// Gives each distinct request its `Query`. Number 0 is the empty request.
package struct QueryTable: Sendable {
    package private(set) var requests = [SearchRequest(text: "")]
    private var numbers: [SearchRequest: Int32] = [:]
    private static let scanLimit = 40

    package init() {}

    package subscript(query: Query) -> SearchRequest { requests[Int(query.id)] }

    package mutating func query(for request: SearchRequest) -> Query {
        if request.isEmpty { return .empty }
        let number = number(of: request)
        return Query(id: number, length: request.tokens.isEmpty ? Int32(clamping: request.text.scalarCount) : .max)
    }

    package mutating func number(of request: SearchRequest) -> Int32 {
        // One search has a dozen requests, and looking through them is quicker than hashing.
        if requests.count < Self.scanLimit {
            if let known = requests.lastIndex(of: request) { return Int32(known) }
        } else {
            if numbers.isEmpty { numbers = Dictionary(uniqueKeysWithValues: zip(requests, 0...)) }
            if let known = numbers[request] { return known }
            numbers[request] = Int32(requests.count)
        }
        requests.append(request)
        return Int32(requests.count - 1)
    }

    package mutating func read(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?) -> FieldReading {
        func query(_ text: String) -> Query { self.query(for: SearchRequest(text: text, tokens: tokens, scope: scope)) }
        let text = query(field.text)
        let pending = field.pendingLetterCount
        var settled = field
        if pending > 0 { settled.marked.unicodeScalars.removeLast(pending) }
        return FieldReading(
            text: text, committed: field.marked.isEmpty ? text : query(field.committedText),
            settled: pending == 0 ? text : query(settled.text), isComposing: field.isComposing,
            isConverted: field.marked.unicodeScalars.contains(where: \.isKanji))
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
            if "aiueo".utf8.contains(UInt8(letter)) { return 0 }
            count += 1
        }
        return min(count, 3)
    }
}
