/// The box acts on the Enter that confirms, beyond what a commit without a key does.
enum EnterSubmits: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.readsKey]

    static func obstacle(for prober: Prober) -> Obstacle? { prober.abilities.enterOrders.isEmpty ? .noKey : nil }

    static func find(with prober: Prober) async throws -> Fault? {
        // The pause lets rows appear, since Enter often picks the first.
        try await KeyTrial(kind: .enterSubmits, orders: prober.abilities.enterOrders, input: Probe.Input.enter) {
            script, word, input in script.typing(word).pausing.committing(by: input)
        }.run(with: prober)
    }
}
