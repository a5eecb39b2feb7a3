import IMEMeasurement
import IMEPolicy
import Testing

private func pick(_ screens: [(time: Double, rows: String)]) -> Double? {
    TraceResult(observation("a", screens), attention: Attention())[.pick]
}

@Test func eachRowAboveTheTargetDelaysNoticingIt() {
    #expect(pick([(80, "的")]) == 380)
    #expect(pick([(80, "あい的")]) == 480)
    #expect(pick([(80, "あい")]) == nil)
}

@Test func aBreakStartsTheWaitAgain() { #expect(pick([(80, "的"), (300, ""), (500, "的")]) == 800) }

@Test func aTargetThatRisesIsNoticedNoSoonerThanItRises() {
    #expect(pick([(0, "あいうえ的"), (200, "的")]) == 300)
    #expect(pick([(0, "あいうえ的"), (450, "的")]) == 450)
}

@Test func onlyQueriesUpToThePickAreChargedToTheWatcher() throws {
    let search = SingleSearch(target: "的", moments: moments((1...8).map { "[\(String(repeating: "ま", count: $0))]" }))
    let result = TraceResult(try search.replay(Policy("live")) { _ in (100, ["的"]) }, attention: Attention())
    #expect([result[.pick], result[.queriesToPick], result[.queries], result[.rowsFetched]] == [400, 5, 8, 8])
}

@Test func anEmptyFieldIsNotAnEmptyScreen() throws {
    let search = SingleSearch(moments: moments(["[あ]", "", "", "[い]", "[いう]"]))
    let seen = try search.replay(Policy("live")) { _ in (30, ["行"]) }
    #expect(TraceResult(seen, attention: Attention())[.empty] == 60)
}

@Test(
    arguments: [("ime-aware,page=3", 3.0, nil), ("ime-aware", 40, 80), ("live", 10, 80)] as [(String, Double, Double?)])
func aPageIsWhatIsFetchedAndCapsTheScreen(policy: String, fetched: Double, target: Double?) throws {
    let rows = (0..<40).map { $0 == 5 ? "的" : "行\($0)" }
    let seen = try SingleSearch(target: "的", moments: moments(["[まと]"])).replay(Policy(policy)) { _ in (80, rows) }
    let result = TraceResult(seen, attention: Attention())
    #expect(result[.rowsFetched] == fetched && result[.target] == target)
}

@Test func aLatencyMayChargeForEachRow() throws {
    #expect(try Latency("50,per-row=0.5").description == "50 ms, and 0.5 ms a row")
    #expect(try Latency("median=80,p95=300,per-row=1").perRow == 1)
    #expect(throws: InputError.self) { try Latency("80,median=80") }
}
