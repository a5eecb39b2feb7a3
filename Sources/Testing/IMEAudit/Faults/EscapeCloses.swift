/// The box acts on the Escape that cancels, beyond what cancelling without a key does.
enum EscapeCloses: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.readsKey]

    static func obstacle(for prober: Prober) -> Obstacle? { prober.abilities.escapeOrders.isEmpty ? .noKey : nil }

    static func find(with prober: Prober) async throws -> Fault? {
        // A box that clears itself shows it only if some text was committed before.
        for commitsFirst in [false, true] {
            let trial = KeyTrial(kind: .escapeCloses, orders: prober.abilities.escapeOrders, input: Probe.Input.escape)
            {
                script, word, input in
                (commitsFirst ? script.typing(word).committing() : script)
                    .typing(word).pausing.cancelling(by: input)
            }
            if let fault = try await trial.run(with: prober) { return fault }
        }
        return nil
    }
}
