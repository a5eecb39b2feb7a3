import IMEPolicy

/// A policy and a backend to try together.
package struct Trial: Sendable {
    package let policy: Policy
    /// A position in the simulation's backends.
    package let backend: Int

    package init(policy: Policy, backend: Int) {
        self.policy = policy
        self.backend = backend
    }
}
