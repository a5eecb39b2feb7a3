import IMEMeasurement
import IMESupport
import TestSupport
import Testing

/// A trace for each time to target; nil never reaches it.
private func runs(_ times: KeyValuePairs<String, Double?>) -> [Run] {
    let observations = times.map { id, time in observation(id, time.map { [($0, "的")] } ?? [(80, "")]) }
    return [Run(policy: "mine", matcher: "mine", observations: observations)]
}

private let before = runs(["a": 100, "b": 100, "c": nil, "d": nil])

@Test func findingASlowSearchPasses() throws {
    let gate = try Gate(baseline: Baseline(before))
    let after = runs(["a": 100, "b": 100, "c": 9000, "d": nil])
    #expect(try gate.failures(in: after).isEmpty && gate.change(in: after[0])?.found == ["c"])
}

@Test func aLostTargetFailsWhateverElseIsGained() throws {
    let after = runs(["a": 100, "b": nil, "c": 50, "d": 50])
    let failures = try Gate(baseline: Baseline(before)).failures(in: after)
    #expect(failures.map(\.figure) == ["target_ms.missing"] && failures[0].worstTraces == ["b"])
    #expect(try Gate(baseline: Baseline(before), tolerances: ["target_ms.missing=1"]).failures(in: after).isEmpty)
}

@Test func theWorstTraceIsTheOneThatSlowedMost() throws {
    let gate = try Gate(baseline: Baseline(runs(["slow": 5000, "quick": 100])))
    let failure = try gate.failures(in: runs(["slow": 5010, "quick": 900])).first { $0.figure == "target_ms.p50" }
    #expect(failure?.worstTraces == ["quick", "slow"])
}

@Test func newTracesAreCountedAndNotCompared() throws {
    let gate = try Gate(baseline: Baseline(before))
    let after = runs(["a": 100, "b": 100, "e": 9000])
    let change = try #require(try gate.change(in: after[0]))
    #expect(try gate.failures(in: after).isEmpty && (change.added, change.removed) == (1, 2))
}

@Test func aStoredBaselinePairsAsAFreshOneDoes() throws {
    let scratch = try Scratch()
    try Baseline(before).write(toFile: scratch["b.json"])
    let gate = try Gate(baseline: Baseline(contentsOfFile: scratch["b.json"]))
    #expect(try gate.failures(in: before).isEmpty)
    #expect(try gate.failures(in: runs(["a": nil, "b": 100, "c": 100])).map(\.worstTraces) == [["a"]])
}

@Test func aVersion1BaselineIsStillHeldToItsSummaries() throws {
    let old = before[0].summary.json.members?.filter {
        !["pick_ms", "queries_to_pick", "empty_ms", "rows_fetched"].contains($0.key)
    }
    let json: JSON = ["version": 1, "runs": .array([before[0].identityJSON.adding(["summary": .object(old ?? [])])])]
    let gate = try Gate(baseline: Baseline(file: TextFile(name: "b", text: json.text)))
    #expect(try gate.failures(in: runs(["a": 100, "b": nil, "c": 100, "d": nil])).isEmpty)
    #expect(
        try gate.failures(in: runs(["a": 100, "b": 100, "c": 9000, "d": nil])).contains { $0.figure == "target_ms.p95" }
    )
}
