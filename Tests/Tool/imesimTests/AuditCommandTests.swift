import Foundation
import IMEReport
import IMESupport
import TestSupport
import Testing

@Suite(.blocking, .serialized) struct AuditCommandTests {
    @Test(.enabled(if: Outside.has("chromium") && Outside.has("python3")))
    func theStationPageIsSoundAndFasterAfterItsChange() throws {
        let example = try Shell("'\(Repository.root)/docs/stations/run' --json")
        try #require(example.status == 0, "\(example.errors)")
        let audits = try example.output.split(separator: "\n").map { try JSON(parsing: String($0)) }
        let before = audits[0]
        let after = audits[1]
        #expect(before["faults"]?.array?.map { $0["kind"]?.string } == ["stale-answer", "enter-submits"])
        #expect(before["behaves_like"]?.string == "debounce:300,responses=any")
        #expect(before["matches_like"]?.string == "contains")
        #expect(after["faults"]?.array?.isEmpty == true && after["untried"]?.array?.isEmpty == true)
        #expect(after["behaves_like"]?.string == "ime-live" && after["matches_like"]?.string == "ime")
        let times = try audits.map { try #require($0["page"]?["summary"]?["target_ms"]?["p50"]?.number) }
        let promised = try #require(before["gains"]?["both"]?["summary"]?["target_ms"]?["p50"]?.number)
        #expect(times[1] <= promised * 1.1 && times[1] < times[0] / 10)
    }

    @Test(.enabled(if: Outside.has("chromium")))
    func everyFormatKeepsThePagesTextAsText() throws {
        let scratch = try Scratch()
        try scratch.write(
            "page.html",
            #"""
            <!doctype html><meta charset="utf-8"><textarea></textarea>
            <script>onkeydown = e => { if (e.code === "Enter") e.target.value = "<b>\x1b[31m&"; };</script>
            """#)
        let audit = try Shell(
            "imesim audit page.html --lang ja --skip escape-closes --html audit.html --junit audit.xml", in: scratch)
        #expect(audit.status == 1, "\(audit.errors)")
        #expect(audit.output.contains("問題が 1 件見つかりました。") && audit.output.contains("page.html:2:"))
        #expect(!audit.output.contains("\u{1B}") && !audit.output.contains("escape-closes"))
        let html = try scratch.read("audit.html")
        let junit = try scratch.read("audit.xml")
        for markup in [html, junit] { #expect(markup.contains("&lt;b&gt;") && !markup.contains("<b>")) }
        #expect(html.contains("data:image/png;base64,iVBOR"))
        #expect(junit.contains(#"tests="6" failures="1""#) && junit.contains("<skipped"))
    }

    @Test(arguments: [("", "needs a URL"), ("http://127.0.0.1/ --skip enter-submit", "enter-submits")])
    func badUsageIsRefusedBeforeABrowserStarts(arguments: String, hint: String) throws {
        let audit = try Shell("imesim audit " + arguments)
        #expect(audit.status == 2 && audit.errors.contains(hint))
    }

    @Test func everyLineIsInBothLanguages() { #expect(AuditWording.gaps.isEmpty) }
}
