/// Numbers a driver's requests. Unlike a replay's table it forgets old ones, since a search box may stay open all day.
final class DriverHost<Row>: PolicyHost {
    private static var mostRemembered: Int { 1000 }

    let narrowing: Narrowing<Row>?
    private var queries: [SearchRequest: Query] = [:]
    private var requests: [Query: SearchRequest] = [:]
    private var lastNumber: Int32 = 0

    init(narrowing: Narrowing<Row>?) { self.narrowing = narrowing }

    var canNarrow: Bool { narrowing != nil }
    var count: Int { requests.count }

    func covers(_ wide: Query, _ narrow: Query) -> Bool {
        narrowing?.covers(request(for: wide), request(for: narrow)) ?? false
    }

    func request(for query: Query) -> SearchRequest { requests[query] ?? SearchRequest(text: "") }

    func query(for request: SearchRequest) -> Query {
        guard !request.isEmpty else { return .empty }
        if let known = queries[request] { return known }
        lastNumber += 1
        let query = Query(request, id: lastNumber)
        queries[request] = query
        requests[query] = request
        return query
    }

    func read(_ field: FieldState, tokens: [SearchToken], scope: SearchToken?) -> FieldReading {
        var table = QueryTable()
        var reading = table.read(field, tokens: tokens, scope: scope)
        reading.text = query(for: table[reading.text])
        reading.committed = query(for: table[reading.committed])
        reading.settled = query(for: table[reading.settled])
        return reading
    }

    /// Once there are many, forgets the older half.
    func forgetOldRequests(but needed: @autoclosure () -> [Query]) {
        guard count > Self.mostRemembered else { return }
        let needed = Set(needed())
        requests = requests.filter { needed.contains($0.key) || Int(lastNumber - $0.key.id) < Self.mostRemembered / 2 }
        queries = queries.filter { requests[$0.value] != nil }
    }
}
