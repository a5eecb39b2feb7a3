import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport
import TestSupport
import Testing

@Suite struct Gates {
    private func runs(_ policy: String = "throttle:100,distinct,cache", latency: Double) throws -> [Run] {
        var simulation = try defaultSimulation("flick")
        simulation.latency = .fixed(latency)
        return try simulation.run([Policy(policy)])
    }

    @Test func betterAndSlightlyWorsePassAndWorseFails() throws {
        let gate = try Gate(baseline: Baseline(runs(latency: 80)))
        #expect(try gate.failures(in: runs(latency: 20)).isEmpty && gate.failures(in: runs(latency: 82)).isEmpty)
        let slow = try runs(latency: 200)
        let failure = try #require(gate.failures(in: slow).first { $0.figure == "target_ms.p50" })
        #expect(failure.description.contains("was 180 and is now 300"))
        #expect(failure.worstTraces.count == 3)
    }

    @Test func tolerancesAreSetPerMetricAndPercentile() throws {
        let baseline = Baseline(try runs(latency: 80))
        let slower = try runs(latency: 100)
        func failing(_ tolerances: String...) throws -> [String] {
            try Gate(baseline: baseline, tolerances: tolerances).failures(in: slower).map(\.figure)
        }
        #expect(try failing("100%").isEmpty)
        #expect(try failing("100%", "target_ms.p50=5%") == ["target_ms.p50"])
        #expect(try failing("100%", "target_ms.p50=5%", "target_ms=20").isEmpty)
        #expect(errorText { try failing("taget_ms=5") }?.contains("did you mean 'target_ms'") == true)
    }

    @Test func runsPairByRulesNotBySpelling() throws {
        let gate = try Gate(baseline: Baseline(runs(latency: 80)))
        #expect(try gate.failures(in: runs("throttle:100.0,cache,distinct", latency: 80)).isEmpty)
        #expect(errorText { try gate.failures(in: runs("live", latency: 80)) }?.contains("has no run of live") == true)
    }

    @Test(arguments: [
        ("target_ms.p50<=180", 0), ("target_ms.p50<180", 1), ("ends_stale<=0", 0), ("queries.mean<=1", 1),
    ])
    func aBudgetIsACeiling(budget: String, failures: Int) throws {
        #expect(try Gate(budgets: [budget]).failures(in: runs(latency: 80)).count == failures)
    }

    @Test func losingMostTargetsDoesNotMeetATimeBudget() throws {
        let runs = try defaultSimulation("flick").run([Policy("live,min-length=6")])
        #expect(runs[0].summary[.target].p95 != nil)
        #expect(
            try Gate(budgets: ["target_ms.p95<=100000"]).failures(in: runs).first?.description.contains("never") == true
        )
    }

    @Test func aDamagedOrLaterBaselineIsRefused() {
        #expect(
            errorText { try Baseline(file: TextFile(name: "b", text: #"{"version":3,"runs":[]}"#)) }?.contains("later")
                == true)
        #expect(
            errorText { try Baseline(file: TextFile(name: "b", text: "{\n\"runs\": [\n<<<<<<<\n")) }?.hasPrefix("b:3:")
                == true)
    }
}
