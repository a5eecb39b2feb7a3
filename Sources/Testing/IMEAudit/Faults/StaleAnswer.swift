import IMEMeasurement
import IMESupport

/// The box ends with other rows when an early answer is held back, whether more is typed or the field is emptied.
enum StaleAnswer: FaultCheck {
    static let title = Phrase("An old answer overwrites a newer one", "古い応答が新しい結果を上書きします")
    static let blame = Blame.search

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.showsRows else { throw Obstacle.noRows }
        do {
            return try await find(with: prober, at: prober.pace)
        } catch Obstacle.noRequests where prober.asks {
            // The box waits longer than the usual pause before it asks.
            var slow = prober.pace
            slow.pause = slow.settling
            return try await find(with: prober, at: slow)
        }
    }

    private static func find(with prober: Prober, at pace: Pace) async throws -> Fault? {
        let script = ProbeScript(pace, language: prober.language)
        let races = [twoCommits, oneWord, emptied]
        let logs = try await prober.play(
            races.flatMap { [$0(prober, script).held, $0(prober, script).control] })
        var wasHeld = false
        for (index, race) in races.enumerated() {
            let (held, control) = race(prober, script)
            let heldLog = logs[2 * index]
            let controlLog = logs[2 * index + 1]
            guard let hold = held.hold, heldLog.searches.contains(where: hold.keptWaiting) else { continue }
            wasHeld = true
            let seen = heldLog.finalRows
            let expected = controlLog.finalRows
            // A box that drops the held answer may end with fewer rows than one that got it, and is right.
            guard seen != expected, seen != heldLog.rows(before: hold.until) else { continue }
            let (heldAgain, controlAgain) = race(prober, ProbeScript(pace.shifted, language: prober.language))
            let again = try await prober.play([heldAgain, controlAgain])
            guard again[0].finalRows == seen, again[1].finalRows == expected else { continue }
            let text = held.steps.last?.field.text ?? ""
            return Fault(
                kind: .staleAnswer, probe: held, control: control,
                how: Phrase("pausing midway, with the first answer delayed", "途中で間を置き、最初の応答を遅らせる"),
                expected: expected.asRows(answering: text), seen: seen.asRows)
        }
        guard wasHeld else { throw Obstacle.noRequests }
        return nil
    }

    /// Whether the fault is that the box shows every answer as it comes, and not only after the field is emptied.
    static func isOvertaking(_ fault: Fault) -> Bool {
        fault.kind == .staleAnswer && fault.probe.steps.last?.input != .clear
    }

    /// Even a box that waits for commits asks twice.
    private static func twoCommits(_ prober: Prober, _ script: ProbeScript) -> (held: Probe, control: Probe) {
        let early = script.typing(prober.word).committing().pausing
        return race(early, early.typing(prober.language.words.shortest).committing())
    }

    /// For a box that keeps its rows when nothing is found: both texts are on the way to a real word.
    private static func oneWord(_ prober: Prober, _ script: ProbeScript) -> (held: Probe, control: Probe) {
        let strokes = prober.longWord.strokes
        let split = prober.longWord.starts.first?.strokes.count ?? 1
        let early = script.typing(strokes.prefix(split)).pausing
        return race(early, early.typing(strokes.dropFirst(split)).committing())
    }

    private static func emptied(_ prober: Prober, _ script: ProbeScript) -> (held: Probe, control: Probe) {
        let early = script.typing(prober.word).committing().pausing
        return race(early, early.clearing)
    }

    private static func race(_ early: ProbeScript, _ whole: ProbeScript) -> (held: Probe, control: Probe) {
        let release = whole.pausing
        var held = release.probe
        held.hold = Probe.Hold(sentBefore: early.now, until: release.now)
        return (held, release.probe)
    }

    static let fix = Fix(
        forPage: Phrase(
            "Drop an answer if another text has been asked for since, or the field has been emptied.",
            "後から別の検索を始めていたり、入力欄が空になっていたりしたら、古い応答は捨てます。"),
        forViewModel: Phrase(
            "Cancel the last search at every change, emptying included, and check for that before showing its rows.",
            "入力欄が空になるときも含め、文字列が変わるたびに前の検索を取り消し、結果を表示する前に取り消されていないか確かめてください。"),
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
                """),
        vue3: .init(
            script: """
                watch(text, async asked => {
                  const found = await fetchRows(asked);
                  if (asked === text.value) rows.value = found;
                });
                """))
}

extension Probe.Hold {
    /// A hold may miss a search, since it cannot delay a view model's own backend.
    fileprivate func keptWaiting(_ search: BoxLog.Message) -> Bool {
        search.sent.time < sentBefore && search.answered?.time ?? until >= until - 1
    }
}
