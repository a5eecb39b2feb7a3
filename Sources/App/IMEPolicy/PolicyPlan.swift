/// All that replay, the driver and the reports know of a policy: how to start its session, and what it needs of them.
package protocol PolicyPlan: Sendable {
    associatedtype Session: PolicySession

    func makeSession(for host: any PolicyHost) -> Session

    /// The rows that it fetches with each query, if that is not a screenful. An answer with fewer is complete.
    var page: Int? { get }
    /// Whether it works out answers from earlier ones, where its host can.
    var narrows: Bool { get }
    /// Whether an ask aborts the queries under way.
    var cancelsOvertaken: Bool { get }
    /// Whether it may ask for texts that no `FieldReading` holds.
    var inventsTexts: Bool { get }

    /// Every plan takes the default. It is a requirement only so that the compiler specialises it for each plan's
    /// session, which halves a sweep's time.
    func replay(
        _ edits: [Edit], on replayer: inout Replayer, into exchange: inout Exchange, host: any PolicyHost,
        outcomes: Outcomes
    ) -> Bool
}

extension PolicyPlan {
    package var page: Int? { nil }
    package var narrows: Bool { false }
    package var cancelsOvertaken: Bool { false }
    package var inventsTexts: Bool { false }
}

/// A plan that can be written as text.
package protocol NamedPlan: PolicyPlan, Hashable {
    static var names: [String] { get }
    static var optionNames: [String] { get }
    /// Its names and options, for help.
    static var usage: String { get }

    init(_ specification: Specification) throws(InputError)
}

extension NamedPlan {
    /// The error for an option that this plan does not take, which may be another plan's or misspelt.
    static func refusal(of option: Specification.Option, in policy: String) -> InputError {
        let owners = Policy.families.filter { $0.optionNames.contains(option.name) }.flatMap { $0.names }
        guard owners.isEmpty else { return option.doesNotApply(to: policy, onlyTo: owners) }
        return .unknown("policy option", option.name, among: Policy.families.flatMap { $0.optionNames })
    }
}

/// What runs a session: replay, or `SearchDriver`.
package protocol PolicyHost: AnyObject {
    /// Whether it knows how the backend matches.
    var canNarrow: Bool { get }
    /// Whether every row that matches `narrow` matches `wide`.
    func covers(_ wide: Query, _ narrow: Query) -> Bool
    func request(for query: Query) -> SearchRequest
    func query(for request: SearchRequest) -> Query
}

extension Specification.Option {
    func doesNotApply(to policy: String, onlyTo others: [String]) -> InputError {
        InputError("\(name) does not apply to \(policy), only to \(others.joined(separator: ", "))")
    }

    func count(within range: ClosedRange<Int>, like example: String) throws(InputError) -> Int {
        let text = try requiredValue(like: example)
        guard let count = Int(text), range.contains(count) else {
            throw InputError(
                "\(name) needs a whole number from \(range.lowerBound) to \(range.upperBound), not \(quoted(text))")
        }
        return count
    }

    func milliseconds(like example: String) throws(InputError) -> Double {
        try Double(milliseconds: requiredValue(like: example), for: name)
    }
}
