import IMECore
import IMEPolicy
import IMEReport
import IMESimulation
import IMETrace
import TestSupport
import Testing

private let lodash = "/usr/share/nodejs/lodash/lodash.js"

/// Real composition events, on a clock that the test moves. Every search takes 130 ms.
private let page = """
    <meta charset="utf-8"><input id="box"><script>
    let now = 0, timers = [], log = [];
    Date.now = () => 1e9 + now;
    window.setTimeout = (run, wait) => timers[timers.push({ run, due: now + wait }) - 1];
    window.clearTimeout = (timer) => { timers = timers.filter((other) => other !== timer); };
    async function advance(time) {
      while (timers.sort((a, b) => a.due - b.due)[0]?.due < time) {
        now = timers[0].due;
        timers.shift().run();
        for (let turn = 0; turn < 5; turn++) await null;
      }
      now = time;
    }
    const search = (text) => { log.push(`${now} ask ${text}`); return new Promise((done) => setTimeout(() => done([text]), 130)); };
    const show = (rows) => log.push(`${now} show ${rows}`);
    </script><script src="file://\(lodash)"></script>
    """

private let edits: [(time: Double, field: String)] = [
    (0, "[ｋ]"), (91, "[か]"), (403, "[かｋ]"), (477, "[かき]"), (981, "[かきあ]"), (1069, "[かき]"), (1513, "[柿]"), (1597, "柿"),
    (2111, "柿[ｎ]"), (2203, "柿[の]"), (2767, "柿の"),
]

@Test(.enabled(if: Outside.has("chromium") && Outside.hasFile(lodash), "needs chromium and node-lodash"))
func theWebSnippetDoesInChromiumWhatWasMeasured() throws {
    let policies = try [
        "commit-only", "live", "live,distinct,responses=cancel", "live,skip-pending", "live,outside-composition",
        "live,cache,responses=any",
        "early-read", "delayed-read:100", "delayed-read:100,flush-on-commit", "debounce:200",
        "debounce:450,max-wait=600", "debounce:200,leading",
        "debounce:200,flush-on-commit", "debounce:200,min-length=2,skip-pending", "debounce:200,outside-composition",
        "throttle:300",
        "throttle:300,leading", "lodash-debounce:200,max-wait=250", "lodash-throttle:200",
    ].map(Policy.init)
    let trace = Trace(
        id: "a", events: edits.map { Trace.Event(time: $0.time, .state(FieldState(drawn: $0.field), key: nil)) })
    var simulation = Simulation(corpus: Corpus(traces: [trace])) { [$0.text] }
    simulation.latency = .fixed(130)
    let (experiment, browser) = (try Experiment(simulation, policies: policies), try Chromium())
    for (policy, run) in zip(policies, try experiment.run(experiment.trials, keeping: .history)) {
        try browser.open(
            html: page
                + "<script>\(WebSnippet(policy)?.code ?? "")\nattachSearch(box, search, show); box.focus();</script>")
        var previous = FieldState()
        for (time, drawn) in edits {
            let field = FieldState(drawn: drawn)
            try browser.evaluate("advance(\(time))")
            if field.isComposing { try browser.compose(field.marked) } else { try browser.commit(previous.marked) }
            previous = field
        }
        let history = run.observations[0]
        let expected =
            history.sent.map { "\($0.time.plain) ask \($0.request.text)" }
            + history.shown.map { "\($0.screen.time.plain) show \($0.request.text)" }
        #expect(
            try browser.evaluate("advance(1e6).then(() => log)").array?.compactMap(\.string).sorted()
                == expected.sorted(), "\(policy)")
    }
    #expect(browser.scriptErrors == [])
}
