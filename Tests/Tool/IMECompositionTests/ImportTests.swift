import Foundation
import IMECatalog
import IMEComposition
import IMEMeasurement
import IMESupport
import TestSupport
import Testing

let browserLogs = ((try? FileManager.default.contentsOfDirectory(atPath: Repository.corpora("browsers/logs"))) ?? [])
    .sorted()

func imported(log name: String) throws -> Trace {
    try Corpus(importing: [TextFile(path: Repository.corpora("browsers/logs/\(name)"))], origin: .script, target: nil)
        .traces[0]
}

private func imported(_ text: String) throws -> Corpus {
    try Corpus(importing: [TextFile(name: "log", text: text)], origin: .unknown, target: nil)
}

@Test func theShippedLogsImportAsTheShippedCorpus() throws {
    let shipped = try Corpus(contentsOfFile: Repository.corpora("browsers/corpus.jsonl"))
    #expect(browserLogs.count >= 12)
    for name in browserLogs {
        let trace = try imported(log: name)
        #expect(try trace.json["events"]?.text == shipped.trace(withID: trace.id).json["events"]?.text)
    }
}

/// Each platform must report the edits that the real browser did, for the same keys.
@Test(
    arguments: [("chromium", Platform.Name.chromium), ("firefox", .firefox), ("webkitgtk", .webkit)],
    ["type-on", "cancel", "blur", "mid-text"])
func aBrowserPlatformMatchesItsRealLog(browser: (String, Platform.Name), scenario: String) throws {
    let scripts = [
        "type-on": "kare-{F7}pann{F7}{Enter}", "cancel": "udonn{Enter}pan{Escape}", "blur": "odenn{Blur}",
        "mid-text": "onigi{Enter}ri{Enter}{ArrowLeft}{ArrowLeft}{Backspace}ni{Enter}",
    ]
    var settings = TypingSettings()
    settings.platform = Platform(browser.1)
    let keys = Trace(id: "keys", events: try Key.script(scripts[scenario] ?? "").map { Trace.Event(time: 0, .key($0)) })
    let simulated = try TracePlayer(settings: settings).moments(of: keys).filter { $0.cause != "ArrowLeft" }
    let real = try TracePlayer(settings: settings).moments(of: imported(log: "\(browser.0)-\(scenario).jsonl"))
    #expect(
        simulated.map { "\($0.field.drawn) \($0.field.isComposing)" }
            == real.map { "\($0.field.drawn) \($0.field.isComposing)" })
}

@Test func theMarkedRangeIsFoundBetweenEmojiAndRepeatedText() throws {
    let log = """
        {"t":9,"type":"compositionstart","value":"あ🍎あ🍊","selectionStart":3,"selectionEnd":3}
        {"t":8,"type":"input","isComposing":true,"data":"あ","value":"あ🍎ああ🍊","selectionStart":0,"selectionEnd":0}
        {"t":500,"type":"compositionend","data":"あ","value":"あ🍎ああ🍊","selectionStart":4,"selectionEnd":4}
        """
    #expect(try drawn(imported(log).traces[0]) == ["あ🍎[あ]あ🍊", "あ🍎ああ🍊"])
}

@Test func anAppsCSVBecomesTraces() throws {
    let log = "id,time,text,marked_start,marked_length,target\na,0,🍎り,2,1,りんご\na,90,\"🍎り \",-1,-1,\nb,5,み,,,\n"
    let traces = try imported(log).traces
    #expect(try traces.map { try drawn($0) } == [["🍎[り]", "🍎り "], ["み"]])
    #expect(traces.map(\.target) == ["りんご", nil])
}

@Test(arguments: [
    ("time,text,marked_start,marked_end\n0,🍎,1,2\n", "log:2: the marked range cuts"),
    ("time,text,marked_start,marked_end\n0,り,0,5\n", "log:2: the marked range does not fit"),
    ("time,text,marked_start,marked_end\n9000,り,,\n0,り,,\n", "log:3: time runs backwards"),
    ("a,b\n1,2\n", "log:1: expected DOM events"),
    (#"{"t":0,"type":"keyup"}"# + "\n" + #"{"t":1,"type":"input"}"#, #"log:2: "value""#),
])
func aDamagedLogNamesItsLine(log: String, start: String) {
    #expect(errorText { try imported(log) }?.hasPrefix(start) == true)
}

@Test func aLogThatEndsInsideACompositionGetsAWarning() throws {
    let open = "time,text,marked_start,marked_end\n0,り,0,1\n200,りん,0,2\n"
    #expect(
        try imported(open).importWarnings.first?.hasPrefix("1 of 1 trace, such as 'log', ended inside a composition")
            == true)
    #expect(try imported(open + "400,りん,-1,-1\n").importWarnings == [])
}
