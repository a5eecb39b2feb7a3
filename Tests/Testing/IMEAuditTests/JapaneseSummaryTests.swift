import IMEAudit
import IMEReport
import IMESupport
import Testing

@Test func theSummaryOfASiteAndItsBaselineIsInJapanese() throws {
    var unreachable = PageAudit(url: "b.html", name: "b.html")
    unreachable.failure = "404"
    let pages = [PageAudit(url: "a.html", name: "a.html"), unreachable]
    let stored = #"{"version":1,"known_faults":[{"page":"a.html","input":"input","kind":"enter-submits"}]}"#
    let known = try KnownFaults(file: TextFile(name: "known.json", text: stored))
    let text = AuditReport(pages, known: known, language: .japanese).text(style: Style(isEnabled: false))
    #expect(text.hasPrefix("2 ページの IME 診断\n") && text.contains("1 件は診断できませんでした。"))
    #expect(text.contains("解消: a.html の input の enter-submits\n--update で、解消した問題をベースラインから除けます。"))
}
