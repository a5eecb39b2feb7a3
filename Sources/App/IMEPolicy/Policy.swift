/// When a search box asks for results, written as on the command line: `debounce:200,max-wait=400,distinct`.
public struct Policy: Sendable, CustomStringConvertible {
    /// A new kind of policy is a file with its plan, and an entry here.
    package static let families: [any NamedPlan.Type] = [TimerRules.self, IMEAware.self]

    package let plan: any PolicyPlan
    /// The policy as it was written.
    public let description: String

    /// Reads a policy such as `live` or `debounce:200,distinct`.
    public init(_ text: String) throws(InputError) {
        let specification = Specification(text)
        guard let family = Self.families.first(where: { $0.names.contains(specification.head.name) }) else {
            throw .unknown("policy", specification.head.name, among: Self.names)
        }
        self.init(plan: try family.init(specification), description: text.trimmed)
    }

    package init(plan: any PolicyPlan, description: String) {
        self.plan = plan
        self.description = description
    }

    package static var names: [String] { families.flatMap { $0.names } }

    /// Nil unless the policy decides from edits and the clock alone.
    package var timerRules: TimerRules? { plan as? TimerRules }

    /// `debounce:200,distinct,leading` means the same as `debounce:200.0,leading,distinct`.
    package func meansTheSame(as other: Policy) -> Bool {
        guard let own = plan as? any NamedPlan, let theirs = other.plan as? any NamedPlan else {
            return description == other.description
        }
        return AnyHashable(own) == AnyHashable(theirs)
    }
}
