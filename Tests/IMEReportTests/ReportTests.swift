import IMECore
import IMEJSON
import IMELayout
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESearch
import IMESimulation
import IMETrace
import TestSupport
import Testing

private let hostile = "=</script><b id=injected>\u{1B}[2J&\""
private let plain = Style(isEnabled: false)

/// `count` copies of a trace whose id, text and target are all hostile.
private func experiment(count: Int = 1) throws -> (Experiment, Report) {
    let states = [FieldState(marked: "="), FieldState(marked: hostile), FieldState(before: hostile)]
    let traces = (0..<count).map { index in
        Trace(
            id: hostile + "\(index)", target: hostile,
            events: states.enumerated().map { Trace.Event(time: Double($0) * 200, .state($1, key: hostile)) })
    }
    let simulation = Simulation(corpus: Corpus(traces: traces), catalog: Catalog(rows: [(hostile, "")]))
    let experiment = try Experiment(simulation, policies: ["commit-only", "live"].map(Policy.init))
    return (
        experiment,
        Report(
            runs: try experiment.run(experiment.trials, keeping: .playback), simulation: simulation, sources: [hostile])
    )
}

@Test func theVerdictIsComputedFromTheRuns() throws {
    let text = try experiment().1.text(style: plain).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    #expect(
        text.contains(
            "Fastest: live shows the target after 80 ms at the median, 400 ms (83%) sooner than commit-only, for 3.0 queries a search against 1.0."
        ))
}

@Test func wideCharactersLineUpAndALongNameGetsItsOwnLine() {
    let columns = [Table.Column("name", isNumeric: false), Table.Column("n")]
    #expect(
        Table(columns: columns, rows: [["東京駅", "1"], ["a", "22"]]).text(style: plain)
            == "name     n\n東京駅   1\na       22\n")
    let long = Table(columns: columns, rows: [[String(repeating: "x", count: 99), "1"]]).text(style: plain)
    #expect(long.split(separator: "\n").map(\.count) == [100, 99, 100])
}

@Test func usersTextStaysTextInEveryFormat() throws {
    let report = try experiment().1
    let timeline = report.timeline(style: plain)
    for text in [report.text(style: plain), report.markdown, report.json.text, report.csv(perTrace: true), timeline] {
        #expect(!text.unicodeScalars.contains("\u{1B}"))
    }
    #expect(report.csv(perTrace: true).contains(#","'=</script>"#))
    #expect(report.markdown.contains(#"\<b id=injected\>"#))
    let junit = try GateReport(runs: report.runs, gate: Gate(budgets: ["queries.mean<0"])) { _ in hostile }.junit
    #expect(
        junit.contains("&lt;b id=injected&gt;") && !junit.contains("<b") && !junit.unicodeScalars.contains("\u{1B}"))
}

@Test func thePageDoesNotGrowWithTheCorpus() throws {
    let sizes = try [50, 2000].map { count in
        let (experiment, report) = try experiment(count: count)
        return try report.html(using: experiment).utf8.count
    }
    #expect(sizes[1] < sizes[0] + 500)
}

@Test(.enabled(if: Outside.has("chromium"), "needs chromium"))
func thePagePlaysATraceOnAPhoneInLightAndDark() throws {
    let ((experiment, report), browser) = (try experiment(), try Chromium())
    try browser.emulatePhone()
    try browser.open(html: report.html(using: experiment))
    func seek(to time: Int) throws -> JSON {
        try browser.evaluate(
            """
            time.value = \(time); time.dispatchEvent(new Event("input"));
            [document.querySelector("#field u").textContent, ...[...document.querySelectorAll(".screen ol")].map((list) => list.textContent)]
            """)
    }
    #expect(try seek(to: 100).array?.map(\.string) == ["=", hostile, ""])
    #expect(try seek(to: 480).array?.map(\.string) == ["", hostile, hostile])
    #expect(
        try browser.evaluate(
            "[document.documentElement.scrollWidth, document.querySelectorAll('svg').length, window.injected]"
        ).text == "[360,2,null]")
    let light = try browser.evaluate("getComputedStyle(document.body).backgroundColor").string
    try browser.call(
        "Emulation.setEmulatedMedia", ["features": .array([["name": "prefers-color-scheme", "value": "dark"]])])
    #expect(try browser.evaluate("getComputedStyle(document.body).backgroundColor").string != light)
    #expect(browser.networkRequests == [] && browser.scriptErrors == [])
}
