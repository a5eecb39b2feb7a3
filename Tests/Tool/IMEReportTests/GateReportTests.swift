import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport
import Testing

/// Each trace types its id at once and wants the row of that name. The catalog holds only `rows`.
private func runs(of ids: [String], rows: [String], latency: Double) throws -> [Run] {
    let traces = ids.map { id in
        Trace(id: id, target: id, events: [Trace.Event(time: 0, .state(FieldState(before: id), key: id))])
    }
    var simulation = Simulation(corpus: Corpus(traces: traces), catalog: Catalog(rows: rows.map { ($0, "") }))
    simulation.latency = .fixed(latency)
    return try simulation.run([Policy("live")])
}

@Suite struct GateReports {
    private let gate: Gate
    /// Against the baseline, 1 is slower, 2 is lost, 3 is found, 4 has gone and 5 is new.
    private let after: [Run]

    init() throws {
        let before = try runs(of: ["1", "2", "3", "4"], rows: ["1", "2", "4"], latency: 80)
        gate = try Gate(baseline: Baseline(before), budgets: ["queries.mean<1", "target_ms.p95<=500"])
        after = try runs(of: ["1", "2", "3", "5"], rows: ["1", "3", "5"], latency: 200)
    }

    private func report(in language: Language) throws -> GateReport {
        try GateReport(runs: after, gate: gate, language: language) { _ in "imesim bench" }
    }

    @Test(arguments: [
        ("FAIL live with ime\n     target_ms", "不合格 live（照合は ime）\n       target_ms"),
        (
            "target_ms.missing: the target is no longer reached in 1 trace (worst: 2)",
            "target_ms.missing：1 件の入力で、目的の行が表示されなくなりました。影響の大きい入力：2"
        ),
        (
            "target_ms.p50 was 80 and is now 200; up to 85 passes (worst: 1)",
            "target_ms.p50 が 80 から 200 に悪化しました（85 以下なら合格）。影響の大きい入力：1"
        ),
        ("queries.mean is 1; its budget is under 1", "queries.mean は 1 で、目標（1 未満）を満たしていません"),
        (
            "target_ms.p95 is never, counting the traces where it does not happen; its budget is at most 500",
            "target_ms.p95 は、未表示の入力も含めると値が求まらず、目標（500 以下）を満たしていません"
        ),
        ("To see why: imesim bench\n", "原因を調べるには： imesim bench\n"),
        ("Worse: lost 1 target (2), target_ms.p50 80 → 200", "悪化：表示されなくなった目的の行 1 件（2）、target_ms.p50 80 → 200"),
        ("Better: found 1 target (3)", "改善：表示されるようになった目的の行 1 件（3）"),
        ("1 new trace and 1 now absent were not compared", "新しい入力 1 件と、なくなった入力 1 件は比較していません"),
        ("1 of 1 run failed.", "1 件の結果のうち 1 件が不合格です。"),
    ])
    func eachLineIsInTheChosenLanguage(english: String, japanese: String) throws {
        #expect(try report(in: .english).text(style: .plain).contains(english))
        #expect(try report(in: .japanese).text(style: .plain).contains(japanese))
    }

    @Test func markdownAndJUnitFollowTheLanguage() throws {
        let report = try report(in: .japanese)
        #expect(report.markdown.contains("- **不合格** live（照合は ime）\n"))
        #expect(report.junit.contains(#"<testcase classname="imesim.ime" name="live">"#))
        #expect(report.junit.contains(#"<failure message="target_ms.missing：1 件の入力で"#))
    }

    @Test func jsonAndTheLibrarysDescriptionStayInEnglish() throws {
        #expect(try report(in: .japanese).json.text == report(in: .english).json.text)
        #expect(
            try gate.failures(in: after).first?.description
                == "live with ime: target_ms.missing: the target is no longer reached in 1 trace; worst traces: 2")
    }
}
