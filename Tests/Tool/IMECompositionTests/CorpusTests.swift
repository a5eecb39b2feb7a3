import IMEComposition
import IMEMeasurement
import IMESupport
import TestSupport
import Testing

func corpus(_ text: String) throws -> Corpus { try Corpus(files: [TextFile(name: "c.jsonl", text: text)]) }

func drawn(_ trace: Trace, settings: TypingSettings = TypingSettings()) throws -> [String] {
    try TracePlayer(settings: settings).moments(of: trace).map(\.field.drawn)
}

@Test(arguments: [
    (#"{"id":"b","events":[{"t":0,"#, "cut off"),
    (#"{"id":"a","events":[]}"#, "already used at c.jsonl:1"),
    (#"{"version":2,"id":"b","events":[]}"#, "version 2 is later"),
    (#"{"events":[]}"#, #""id" is missing"#),
    (#"{"id":"b","events":[{"t":9,"key":"a"},{"t":1,"key":"a"}]}"#, "event 2: time runs backwards"),
    (#"{"id":"b","events":[{"t":-1,"key":"a"}]}"#, "outside 0 to 10^13"),
    (#"{"id":"b","events":[{"t":"0","key":"a"}]}"#, "must be a number"),
    (#"{"id":"b","events":[{"t":0,"key":"Entr"}]}"#, "did you mean 'Enter'"),
    (#"{"id":"b","events":[{"t":0}]}"#, "it needs"),
    (#"{"id":"b","events":[{"t":0,"key":"a"},{"t":1,"marked":"あ"}]}"#, "not both"),
    (#"{"id":"b","events":[{"t":0,"action":"insert-token"}]}"#, #""facet" is missing"#),
    (#"{"t":1,"type":"input"}"#, "imesim import"),
])
func aBadTraceNamesItsLineAndCause(line: String, cause: String) throws {
    let message = try #require(errorText { try corpus(#"{"id":"a","events":[]}"# + "\n" + line) })
    #expect(message.hasPrefix("c.jsonl:2: ") && message.contains(cause), "\(message)")
}

@Test func recordedStatesReplayAsTheyStandAndUnknownFieldsAreIgnored() throws {
    let trace = try corpus(
        #"{"id":1,"device":"x","events":[{"t":1.7e12,"key":"Process","marked":"り","x":1},{"t":1.8e12,"before":"林檎"}]}"#
    ).traces[0]
    #expect(try drawn(trace) == ["[り]", "林檎"])
}

@Test(arguments: ["default", "browsers", "toggle", "countries"])
func whatIsWrittenReadsBackTheSame(set: String) throws {
    let written = try Corpus(contentsOfFile: Repository.corpora("\(set)/corpus.jsonl")).traces.map(\.json.text)
    #expect(try corpus(written.joined(separator: "\n")).traces.map(\.json.text) == written)
}
