/// The box ends with other rows when an early answer is held back.
enum StaleAnswer: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.searches]

    static func obstacle(for prober: Prober) -> Obstacle? {
        !prober.showsRows ? .noRows : prober.abilities.holdsAnswers ? nil : .noRequests
    }

    static func find(with prober: Prober) async throws -> Fault? {
        for race in [twoCommits, oneWord] {
            let (held, control) = race(prober, prober.script)
            let results = try await prober.play([held, control])
            let seen = results[0].finalRows
            let expected = results[1].finalRows
            guard seen != expected else { continue }
            let (heldAgain, controlAgain) = race(prober, ProbeScript(prober.pace.shifted))
            let again = try await prober.play([heldAgain, controlAgain])
            guard again[0].finalRows == seen, again[1].finalRows == expected else { continue }
            let text = held.steps.last?.field.text ?? ""
            return Fault(
                kind: .staleAnswer, evidence: .rows(text: text, expected: expected, seen: seen), probe: held,
                control: control)
        }
        return nil
    }

    /// Even a box that waits for commits asks twice.
    private static func twoCommits(_ prober: Prober, _ script: ProbeScript) -> (held: Probe, control: Probe) {
        let early = script.typing(prober.word).committing().pausing
        return race(early, early.typing(.shortest).committing())
    }

    /// For a box that keeps its rows when nothing is found: both texts are on the way to a real word.
    private static func oneWord(_ prober: Prober, _ script: ProbeScript) -> (held: Probe, control: Probe) {
        let strokes = prober.longWord.strokes
        let split = prober.longWord.starts.first?.strokes.count ?? 1
        let early = script.typing(strokes.prefix(split)).pausing
        return race(early, early.typing(strokes.dropFirst(split)).committing())
    }

    private static func race(_ early: ProbeScript, _ whole: ProbeScript) -> (held: Probe, control: Probe) {
        let release = whole.pausing
        var held = release.probe
        held.hold = Probe.Hold(sentBefore: early.now, until: release.now)
        return (held, release.probe)
    }
}
