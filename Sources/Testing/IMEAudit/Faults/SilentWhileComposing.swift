/// The box neither asks nor changes its rows while text is marked, however long the pause.
enum SilentWhileComposing: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.checksComposition, .searches]

    static func obstacle(for prober: Prober) -> Obstacle? { prober.showsRows || prober.asks ? nil : .noSearch }

    static func find(with prober: Prober) async throws -> Fault? {
        let word = prober.word
        let pause = prober.pace.longestPause
        let probes = [prober.script.typing(word).probe, prober.script.typing(prober.longWord).waiting(pause).probe]
        for probe in probes {
            let result = try await prober.play(probe)
            guard result.requests.isEmpty, result.screens.allSatisfy({ $0.rows == result.initialRows }) else {
                return nil
            }
        }
        let paste = prober.script.pasting(word.text).probe
        let rows = try await prober.play(paste).finalRows
        return Fault(
            kind: .silentWhileComposing, evidence: .silence(text: word.text, pause: pause, rows: rows),
            probe: probes[0], control: paste)
    }
}
