import IMEPolicy
import IMESimulation
import TestSupport
import Testing

private func sweep(_ policies: [String], goal: Goal = Goal()) throws -> Sweep {
    let experiment = try Experiment(defaultSimulation(), policies: policies.flatMap(Policy.expanding))
    return try Sweep(experiment, runs: experiment.run(experiment.trials, keeping: .summary), goal: goal)
}

@Test func theFrontierLeavesOutWhatIsSlowerAndNoCheaper() throws {
    #expect(
        try sweep(["live", "delayed-read:100", "debounce:300", "commit-only"]).frontier == [true, false, true, true])
}

@Test func theChoiceIsTheBestWithinTheConstraint() throws {
    let policies = ["live", "debounce:100..500/100", "commit-only"]
    #expect(try sweep(policies, goal: Goal(maxQueries: 5)).choice?.policy == "debounce:300")
    #expect(try sweep(policies, goal: Goal(maxTime: 700)).choice?.policy == "debounce:200")
    #expect(try sweep(policies, goal: Goal(maxQueries: 0.5)).choice == nil)
}

@Test func aPolicyThatEndsStaleIsNeverChosen() throws {
    let result = try sweep(["live,min-length=4", "live"], goal: Goal(maxTime: 9000))
    #expect(result.choice?.policy == "live")
    #expect(try sweep(["early-read", "debounce:200"]).choice?.policy == "debounce:200")
    #expect(result.flaws[0] != nil && result.flaws[1] == nil)
}

@Test func thereIsNoClearWinnerBetweenNearTwins() throws {
    #expect(try !sweep(["debounce:300", "debounce:300.5"], goal: Goal(maxTime: 9000)).hasClearWinner)
    let clear = try sweep(["debounce:100", "debounce:300"], goal: Goal(maxTime: 9000))
    let queries = try #require(clear.againstRunnerUp?.queries)
    #expect(clear.hasClearWinner && queries.interval.contains(queries.value) && queries.interval.upperBound < 0)
}

@Test func slowerTypistsBreakAQueryBudgetThatADebounceJustMeets() throws {
    let verdicts = try sweep(["debounce:300", "debounce:500"], goal: Goal(maxQueries: 4.5)).robustness.map { check in
        if case .prefers(let run) = check.outcome { run.policy } else { "\(check.outcome)" }
    }
    #expect(verdicts == ["debounce:500", "holds", "holds"])
}
