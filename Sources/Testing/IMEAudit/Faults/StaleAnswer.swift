import IMESupport

/// The box ends with other rows when an early answer is held back.
enum StaleAnswer: FaultCheck {
    static let title = Phrase("An old answer overwrites a newer one", "古い応答が新しい結果を上書きします")
    static let sourceRoles: [SourceLine.Role] = [.searches]

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.showsRows else { throw Obstacle.noRows }
        for race in [twoCommits, oneWord] {
            let (held, control) = race(prober, prober.script)
            let logs = try await prober.play([held, control])
            let seen = logs[0].finalRows
            let expected = logs[1].finalRows
            guard seen != expected else { continue }
            let (heldAgain, controlAgain) = race(prober, ProbeScript(prober.pace.shifted))
            let again = try await prober.play([heldAgain, controlAgain])
            guard again[0].finalRows == seen, again[1].finalRows == expected else { continue }
            let text = held.steps.last?.field.text ?? ""
            let answer = Phrase("{{rows}}, the answer to {{text}}", "{{text}}の結果: {{rows}}")
            return Fault(
                kind: .staleAnswer, probe: held, control: control,
                how: Phrase("pausing midway, with the first answer delayed", "途中で間を置き、最初の応答を遅らせる"),
                expected: answer.filling(["rows": expected.asRows, "text": text.inQuotes]), seen: seen.asRows)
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

    static let fix = Fix(
        forPage: Phrase("Drop an answer if another text has been asked for since.", "後から別の検索を始めていたら、古い応答は捨てます。"),
        forViewModel: Phrase(
            "Cancel the last search when a new one starts, and check for cancellation before showing its rows.",
            "新しい検索を始めるときに前の検索を取り消し、結果を表示する前に取り消されていないか確かめてください。"),
        javascript: .init(
            script: """
                let latest = 0;
                async function search(text) {
                  const mine = ++latest, rows = await fetchRows(text);
                  if (mine === latest) show(rows);
                }
                """),
        react: .init(
            script: """
                useEffect(() => {
                  let isLatest = true;
                  fetchRows(text).then(rows => isLatest && setRows(rows));
                  return () => { isLatest = false; };
                }, [text]);
                """),
        vue: .init(
            script: """
                watch: {
                  async text(text) {
                    const rows = await fetchRows(text);
                    if (text === this.text) this.rows = rows;
                  },
                },
                """))
}
