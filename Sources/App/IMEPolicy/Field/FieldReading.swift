/// A search request reduced to a number, so that the state machines compare and copy no strings.
@usableFromInline
package struct Query: Hashable, Sendable {
    @usableFromInline package let id: Int32
    /// Characters of text, for `min-length`. A request with tokens is long enough for any minimum.
    @usableFromInline let length: Int32

    @inlinable package static var empty: Query { Query(id: 0, length: 0) }

    @inlinable init(id: Int32, length: Int32) {
        self.id = id
        self.length = length
    }

    package init(_ request: SearchRequest, id: Int32) {
        self.init(id: id, length: request.tokens.isEmpty ? Int32(clamping: request.text.scalarCount) : .max)
    }

    @inlinable package static func == (left: Query, right: Query) -> Bool { left.id == right.id }
}

/// Gives each distinct request its `Query`. Number 0 is the empty request.
package struct QueryTable: Sendable {
    package private(set) var requests = [SearchRequest(text: "")]
    /// Few requests have tokens or a scope, and a text alone is a much smaller key.
    private var numbers: [ExactText: Int32] = [:]
    private var filteredNumbers: [SearchRequest: Int32] = [:]
    private static let scanLimit = 40

    package init() {}

    package subscript(query: Query) -> SearchRequest { requests[Int(query.id)] }

    package mutating func query(for request: SearchRequest) -> Query {
        request.isEmpty ? .empty : Query(request, id: number(of: request))
    }

    package mutating func number(of request: SearchRequest) -> Int32 {
        // One search has a dozen requests, and looking through them is quicker than hashing.
        if requests.count < Self.scanLimit {
            if let known = requests.lastIndex(of: request) { return Int32(known) }
        } else {
            if numbers.isEmpty && filteredNumbers.isEmpty {
                for number in requests.indices { _ = register(requests[number], as: Int32(number)) }
            }
            if let known = register(request, as: Int32(requests.count)) { return known }
        }
        requests.append(request)
        return Int32(requests.count - 1)
    }

    package mutating func reserveCapacity(_ count: Int) { numbers.reserveCapacity(count) }

    /// Returns the request's number if it has one already.
    private mutating func register(_ request: SearchRequest, as new: Int32) -> Int32? {
        func settle(_ number: inout Int32) -> Int32? { number == new ? nil : number }
        return request.tokens.isEmpty && request.scope == nil
            ? settle(&numbers[ExactText(request.text), default: new]) : settle(&filteredNumbers[request, default: new])
    }

    package mutating func read(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?) -> FieldReading {
        func query(_ text: String) -> Query { self.query(for: SearchRequest(text: text, tokens: tokens, scope: scope)) }
        let text = query(field.text)
        let pending = field.pendingLetterCount
        var settled = field
        if pending > 0 { settled.marked.unicodeScalars.removeLast(pending) }
        return FieldReading(
            text: text, committed: field.marked.isEmpty ? text : query(field.committedText),
            settled: pending == 0 ? text : query(settled.text),
            markedStart: Int32(clamping: field.before.utf8.count),
            markedLength: Int32(clamping: field.marked.utf8.count),
            isComposing: field.isComposing,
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
    /// Where the marked text or the caret stands in the text's bytes.
    var markedStart: Int32 = 0
    var markedLength: Int32 = 0
    package var isComposing = false
    /// Whether the marked text has kanji.
    var isConverted = false
    /// False for an edit that the platform hides from UIKit's should-change callback.
    package var reachesShouldChange = true

    package static var empty: FieldReading { FieldReading() }

    /// The field that this was read from, given its text.
    package func field(holding text: String) -> FieldState {
        let rest = text.utf8.dropFirst(Int(markedStart))
        var field = FieldState(
            before: String(Substring(text.utf8.prefix(Int(markedStart)))),
            marked: String(Substring(rest.prefix(Int(markedLength)))),
            after: String(Substring(rest.dropFirst(Int(markedLength)))))
        field.holdsEmptyComposition = isComposing && field.marked.isEmpty
        return field
    }

    package func isEdit(after old: FieldReading) -> Bool {
        FieldState.isEdit(changesText: text != old.text, touchesComposition: isComposing || old.isComposing)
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
