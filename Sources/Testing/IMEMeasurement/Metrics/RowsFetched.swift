extension Observation {
    var rowsFetched: Int { requests.reduce(0) { $0 + Int($1.rowCount) } }
}
