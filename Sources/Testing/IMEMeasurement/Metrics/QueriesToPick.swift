extension Observation {
    func queriesToPick(_ attention: Attention) -> Int {
        guard let picked = timeToPick(attention) else { return requests.count }
        return requests.count { $0.time <= typing.start + picked + Self.sameInstant }
    }
}
