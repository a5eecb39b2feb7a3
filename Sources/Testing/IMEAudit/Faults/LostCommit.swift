/// The box ends with other rows after a commit than when the same text is pasted.
enum LostCommit: FaultCheck {
    static let sourceRoles: [SourceLine.Role] = [.checksComposition, .searches]

    static func obstacle(for prober: Prober) -> Obstacle? { prober.showsRows ? nil : .noRows }

    static func find(with prober: Prober) async throws -> Fault? {
        for word in [prober.word, prober.longWord] {
            let typed = prober.script.typing(word)
            let commit = typed.committing().probe
            let paste = prober.script.pasting(word.text).probe
            let results = try await prober.play([commit, paste])
            let seen = results[0].finalRows
            let expected = results[1].finalRows
            guard seen != expected, expected != results[1].initialRows else { continue }
            // Rows that show the time or come shuffled differ between two pastes as well.
            let again = try await prober.play([
                prober.script.pausing.typing(word).committing().probe,
                prober.script.waiting(typed.now).pausing.pasting(word.text).probe,
            ])
            guard again[0].finalRows != expected, again[1].finalRows == expected else { continue }
            return Fault(
                kind: .lostCommit, evidence: .rows(text: word.text, expected: expected, seen: seen), probe: commit,
                control: paste)
        }
        return nil
    }
}
