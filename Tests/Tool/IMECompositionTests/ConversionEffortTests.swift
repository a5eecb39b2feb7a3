import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

private func synthesised(
    from catalog: Catalog, count: Int, _ adjust: (inout TypingSettings) -> Void = { _ in }, missRate: Double? = nil
)
    throws -> (traces: [Trace], settings: TypingSettings)
{
    var settings = TypingSettings()
    settings.convert(using: [catalog])
    adjust(&settings)
    var synthesizer = Synthesizer(settings: settings)
    synthesizer.missRate = missRate
    return (try synthesizer.traces(for: Synthesizer.intents(in: catalog), count: count, seed: 1).traces, settings)
}

/// The share of presses that walk through candidates or segments after a conversion's first Space.
private func extraConversionKeys(in traces: [Trace]) -> Double {
    let keys = traces.flatMap { $0.json["events"]?.array ?? [] }.compactMap { $0["key"]?.string }
    let walking = ["Space", "ArrowRight", "Shift+ArrowRight"]
    return Double(zip(keys, keys.dropFirst()).count { walking.contains($0) && walking.contains($1) })
        / Double(keys.count)
}

private func defaultCatalog() throws -> Catalog {
    try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
}

@Test func keysWithRivalsReplayToTheFieldsThatTheTypistSaw() throws {
    let (traces, settings) = try synthesised(from: defaultCatalog(), count: 60, missRate: 0.5)
    #expect(extraConversionKeys(in: traces) > 0.05)
    let player = TracePlayer(settings: settings)
    for trace in traces {
        let stored = try Trace(json: trace.keysOnly().json)
        #expect(try player.moments(of: stored).map(\.field) == player.moments(of: trace).map(\.field))
    }
}

@Test func withoutMissesTheShippedCorpusIsMadeAgain() throws {
    let shipped = try Corpus(contentsOfFile: Repository.corpora("default/corpus.jsonl")).traces
    let made = try synthesised(from: defaultCatalog(), count: shipped.count, missRate: 0).traces
    #expect(try made.map { try $0.keysOnly().json.text } == shipped.map(\.json.text))
}

@Test(
    .enabled(
        if: Outside.has("mozc_emacs_helper") && Outside.hasFile("/usr/share/edict/enamdict"), "needs Mozc and enamdict")
)
func convertingPlaceNamesTakesAboutAsManyKeysAsInMozc() throws {
    let scratch = try Scratch()
    try Shell(
        #"iconv -c -f EUC-JP -t UTF-8 /usr/share/edict/enamdict | sed -nE 's|^([^ ]+) \[([^]]+)\] /\(p\) .*|\1,\2|p' "#
            + "| LC_ALL=C sort -t, -k2 | awk 'int(NR / 200) % 20 == 0' > places.csv", in: scratch)
    let catalog = try Catalog(contentsOfFile: scratch["places.csv"])
    let mozc = try synthesised(from: catalog, count: 200) {
        $0.engine = .mozc
        $0.mozcUser = Outside.mozcUser
    }
    let real = extraConversionKeys(in: mozc.traces)
    #expect((0.5...1.5).contains(try extraConversionKeys(in: synthesised(from: catalog, count: 200).traces) / real))
    #expect(try extraConversionKeys(in: synthesised(from: catalog, count: 200, missRate: 0).traces) / real < 0.25)
}

@Test func oneColumnRanksAndAnotherDraws() throws {
    func read(drawing column: String?) throws -> Catalog {
        var options = Catalog.Options()
        options.drawColumn = column
        return try Catalog(
            file: TextFile(name: "a.csv", text: "name,weight,visits\nすし,9,0\nすいか,0,5\n"), options: options)
    }
    func targets(_ catalog: Catalog) throws -> Set<String?> {
        Set(try synthesised(from: catalog, count: 20).traces.map(\.target))
    }
    #expect(try targets(read(drawing: nil)) == ["すし"])
    #expect(try targets(read(drawing: "visits")) == ["すいか"])
    #expect(try targets(read(drawing: "none")) == ["すし", "すいか"])
    #expect(try read(drawing: "visits").weights == [9, 0])
}
