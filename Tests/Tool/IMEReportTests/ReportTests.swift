import BrowserSupport
import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport
import TestSupport
import Testing

private let hostile = "=</script><b id=injected>\u{1B}[2J&\""
private let plain = Style(isEnabled: false)

/// `count` copies of a trace whose id, text and target are all hostile.
private func reportAndPage(count: Int = 1) throws -> (report: Report, html: String) {
    let states = [FieldState(marked: "="), FieldState(marked: hostile), FieldState(before: hostile)]
    let traces = (0..<count).map { index in
        Trace(
            id: hostile + "\(index)", target: hostile,
            events: states.enumerated().map { Trace.Event(time: Double($0) * 200, .state($1, key: hostile)) })
    }
    let simulation = Simulation(corpus: Corpus(traces: traces), catalog: Catalog(rows: [(hostile, "")]))
    let experiment = try Experiment(simulation, policies: ["commit-only", "live"].map(Policy.init))
    let runs = try experiment.run(experiment.trials, keeping: .playback)
    let study = try Study(of: runs, in: experiment, today: .policy(Policy("commit-only")))
    let report = Report(study, sources: [Phrase(hostile, hostile)])
    return (report, report.html(featuring: try FeaturedRuns(of: study, in: experiment)))
}

@Test func theVerdictIsComputedFromTheRuns() throws {
    let text = try reportAndPage().report.text(style: plain).split(whereSeparator: \.isWhitespace).joined(
        separator: " ")
    #expect(
        text.hasPrefix(
            "Today a customer waits 480 ms for the row they want. They could wait 80 ms, for 3.0 requests a search against 1.0."
        ))
}

@Test func neitherLanguageLacksALine() {
    #expect(VerdictLine.gaps + SweepLine.gaps + PlainLine.gaps + LabelLine.gaps == [])
    #expect(GateLine.gaps + FailureLine.gaps == [])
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
    let report = try reportAndPage().report
    let timeline = Timeline(runs: report.runs).text(style: plain)
    for text in [report.text(style: plain), report.markdown, report.json.text, report.csv(perTrace: true), timeline] {
        #expect(!text.unicodeScalars.contains("\u{1B}"))
    }
    #expect(report.csv(perTrace: true).contains(#","'=</script>"#))
    #expect(report.markdown.contains(#"\<b id=injected\>"#))
    let gate = try Gate(budgets: ["queries.mean<0"])
    let junit = try GateReport(runs: report.runs, gate: gate, language: .english) { _ in hostile }.junit
    #expect(
        junit.contains("&lt;b id=injected&gt;") && !junit.contains("<b") && !junit.unicodeScalars.contains("\u{1B}"))
}

@Test func theColumnsOfATraceKeepTheirPlaces() throws {
    let released =
        "policy,matcher,id,queries,first_result_ms,target_ms,target_stays_ms,keys_to_target,slowest_response_ms,blanks,"
        + "ends_stale,failed_queries,pick_ms,queries_to_pick,empty_ms,rows_fetched,target"
    #expect(try reportAndPage().report.csv(perTrace: true).hasPrefix(released))
}

@Test func thePageDoesNotGrowWithTheCorpus() throws {
    let sizes = try [50, 2000].map {
        try reportAndPage(count: $0).html.utf8.count
    }
    #expect(sizes[1] < sizes[0] + 500)
}

@Test(.blocking, .enabled(if: Outside.has("chromium"), "needs chromium"))
func thePagePlaysATraceOnAPhoneInLightAndDark() throws {
    let browser = try Chromium()
    try browser.emulatePhone()
    try browser.open(html: reportAndPage().html)
    func seek(to time: Int) throws -> JSON {
        try browser.evaluate(
            """
            time.value = \(time); time.dispatchEvent(new Event("input"));
            [document.querySelector("#field u").textContent, ...[...document.querySelectorAll(".screen ol")].map((list) => list.textContent)]
            """)
    }
    #expect(try seek(to: 100).array?.map(\.string) == ["=", "", hostile])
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
