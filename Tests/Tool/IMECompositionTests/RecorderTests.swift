import BrowserSupport
import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

@Suite(.blocking, .enabled(if: Outside.has("chromium"), "needs chromium"), .serialized)
struct Recorder {
    private let hostileName = "</script><img src=x onerror=alert(1)>{{logger}}"

    @Test func itRecordsACompositionKeepsItAcrossAReloadAndDownloadsACorpus() throws {
        let browser = try Chromium()
        let downloads = try Scratch()
        try browser.emulatePhone()
        try browser.open(html: RecorderPage.html(for: Catalog(rows: [(hostileName, "りんご")]), count: 10, seed: 1))
        #expect(try browser.evaluate("document.getElementById('target').textContent").string == hostileName)
        #expect(try browser.evaluate("document.documentElement.scrollWidth").number == 360)
        for marked in ["ｒ", "り", "林"] { try browser.compose(marked) }
        try browser.call(
            "Input.dispatchKeyEvent", ["type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229])
        try browser.commit("林")
        try browser.compose("ご")
        try browser.call("Input.dispatchKeyEvent", ["type": "keyUp", "key": "o"])
        try browser.evaluate("document.getElementById('next').click()")
        try browser.reload()

        try browser.evaluate("document.getElementById('language').click()")
        #expect(try browser.evaluate("document.getElementById('count').textContent").string == "1 件を記録しました")
        try browser.call("Page.setDownloadBehavior", ["behavior": "allow", "downloadPath": .string(downloads.path)])
        try browser.evaluate("document.getElementById('download').click()")
        try Shell("timeout 60 sh -c 'until [ -s corpus.jsonl ]; do sleep 0.1; done'", in: downloads)
        let traces = try Corpus(contentsOfFile: downloads["corpus.jsonl"]).traces
        #expect(traces.map(\.target) == [hostileName] && traces.map(\.origin) == [.script])
        let fields = try drawn(traces[0]).withoutRepeats
        #expect(fields == ["[ｒ]", "[り]", "[林]", "林", "林[ご]", "林ご"])
        #expect(browser.networkRequests == [] && browser.scriptErrors == [])
    }

    @Test func theLoggerHearsOnlyItsOwnFieldAndRefusesPasswords() throws {
        let browser = try Chromium()
        try browser.open(
            html:
                "<meta charset=utf-8><input id=a><input id=b><input id=c type=password><script>\(RecorderPage.logger)</script>"
        )
        try browser.evaluate("logger = imesimLogger(a); b.focus()")
        try browser.commit("secret")
        #expect(try browser.evaluate("a.focus(); logger.take({})").text == "null")
        try browser.commit("🍎")
        try browser.compose("り")
        #expect(try drawn(Trace(json: browser.evaluate("logger.take({})"))) == ["🍎", "🍎[り]"])
        #expect(throws: ServiceError.self) { try browser.evaluate("imesimLogger(c)") }
    }

    @Test func theLoggerReadsContentEditableAndRefusesOtherElementsAtOnce() throws {
        let browser = try Chromium()
        try browser.open(
            html:
                "<meta charset=utf-8><div id=a contenteditable><b>東京</b>駅</div><p id=b><script>\(RecorderPage.logger)</script>"
        )
        try browser.evaluate("logger = imesimLogger(a); a.focus(); getSelection().collapse(a.firstChild.firstChild, 2)")
        for marked in ["ｔ", "た"] { try browser.compose(marked) }
        try browser.commit("田")
        #expect(try drawn(Trace(json: browser.evaluate("logger.take({})"))) == ["東京[ｔ]駅", "東京[た]駅", "東京田駅"])
        #expect(throws: ServiceError.self) { try browser.evaluate("imesimLogger(b)") }
    }

    @Test func theLoggerFindsTheSameEditsAsImport() throws {
        let browser = try Chromium()
        try browser.evaluate(RecorderPage.logger + "; 0")
        for name in browserLogs {
            let log = try TextFile(path: Repository.corpora("browsers/logs/\(name)")).jsonRecords { $0 }.map(\.record)
            let edits = try browser.evaluate(
                "imesimLogger.edits(\(JSON.array(log.filter { $0["type"]?.string != "beforeinput" }).text))")
            func timeline(_ trace: Trace) throws -> [String] {
                zip(trace.events, try drawn(trace)).map { "\($0.time) \($1)" }
            }
            #expect(
                try timeline(Trace(json: ["id": "a", "events": edits])) == timeline(imported(log: name)), "\(name)")
        }
    }
}
