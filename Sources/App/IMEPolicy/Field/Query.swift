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
            // Comparing the lengths first saves copying each request.
            let length = request.text.utf8.count
            let known = requests.indices.last { requests[$0].text.utf8.count == length && requests[$0] == request }
            if let known { return Int32(known) }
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

    /// Returns the request's number if it has one already, and otherwise gives it `new`.
    private mutating func register(_ request: SearchRequest, as new: Int32) -> Int32? {
        // Passing the entry `inout` stores the default, so the request is hashed only once.
        func earlier(_ number: inout Int32) -> Int32? { number == new ? nil : number }
        if !request.hasFilter { return earlier(&numbers[ExactText(request.text), default: new]) }
        return earlier(&filteredNumbers[request, default: new])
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
