import IMESupport
import TestSupport
import Testing

private func bench(_ flags: String, in scratch: Scratch? = nil) throws -> (summary: JSON, notes: String) {
    let run = try Shell(
        "head -30 $CORPORA/default/corpus.jsonl > some.jsonl; imesim bench --corpus some.jsonl --latency 80 --json \(flags)",
        in: scratch)
    try #require(run.status == 0, "\(run.errors)")
    return (try #require(run.json()["runs"]?.array?.last?["summary"]), run.errors)
}

private func flags(_ service: MockService, query: String = "keys={keys}&limit={limit}") -> String {
    "--backend '\(service.url)/search?\(query)' --backend-readings reading"
}

extension JSON {
    fileprivate var meanQueries: Double { self["queries"]?["mean"]?.number ?? .nan }
}

@Test func aKeyedServiceIsNarrowedAsACatalogIsAndSoAreItsSavedAnswers() throws {
    let scratch = try Scratch()
    let service = try KeyedSite.serve()
    defer { service.stop() }
    let catalog = try bench("--policy ime-aware").summary
    let keyed = try bench("--policy ime-aware \(flags(service)) --save-answers a.jsonl", in: scratch)
    #expect(keyed.summary.meanQueries <= catalog.meanQueries * 1.1 && keyed.notes.isEmpty)
    #expect(keyed.summary["target_stays_ms"]?["missing"]?.number == 0 && keyed.summary["ends_stale"]?.number == 0)
    #expect(try bench("--policy ime-aware --answers a.jsonl", in: scratch).summary.text == keyed.summary.text)
}

@Test func withoutALimitNoAnswerIsKnownToBeComplete() throws {
    let service = try KeyedSite.serve()
    defer { service.stop() }
    let unbounded = try bench("--policy ime-aware \(flags(service, query: "keys={keys}&limit=100"))")
    #expect(unbounded.notes.contains("No answer was narrowed"))
    #expect(unbounded.summary.text == (try bench("--policy ime-aware,narrow=false \(flags(service))").summary.text))
}

@Test func answersSavedWithASmallLimitAreNotTakenForCompleteAndAreFetchedAgain() throws {
    let scratch = try Scratch()
    let service = try KeyedSite.serve()
    defer { service.stop() }
    _ = try bench("--policy live --visible 1 \(flags(service)) --save-answers a.jsonl", in: scratch)
    let fresh = try bench("--policy ime-aware \(flags(service))").summary
    let offline = try bench("--policy ime-aware --answers a.jsonl", in: scratch).summary
    #expect(offline.meanQueries > 2 * fresh.meanQueries)
    #expect(try bench("--policy ime-aware --answers a.jsonl \(flags(service))", in: scratch).summary.text == fresh.text)
}

@Test func aPolicysResultDoesNotDependOnThePagesOfOthers() throws {
    let service = try KeyedSite.serve()
    defer { service.stop() }
    let alone = try bench("--policy live \(flags(service))").summary
    #expect(try bench("--policy ime-aware --policy live \(flags(service))").summary.text == alone.text)
}

@Test func aServiceThatCapsItsRowsIsFoundOut() throws {
    let service = try KeyedSite.serve(mostRows: 12)
    defer { service.stop() }
    #expect(try bench("--policy ime-live \(flags(service))").notes.contains("add page=12"))
    #expect(try bench("--policy ime-live,page=12 \(flags(service))").notes.isEmpty)
}

@Test func searchMatchesAKeyedServicesRowsAndNamesAWrongReadingsPath() throws {
    let service = try KeyedSite.serve()
    defer { service.stop() }
    #expect(try Shell("imesim search しんじ \(flags(service))").output == Shell("imesim search しんじ").output)
    let misspelt = try Shell("imesim search しんじ \(flags(service)) --backend-readings kana")
    #expect(misspelt.status == 3 && misspelt.errors.contains("only: name, reading (--backend-readings)"))
}
