import IMEAudit
import IMEMeasurement
import TestSupport
import Testing

@Suite struct DiagnosisTests {
    @Test(arguments: [
        "live", "commit-only", "debounce:200", "debounce:1000", "debounce:350,distinct", "debounce:200,max-wait=500",
        "throttle:250", "delayed-read:100", "live,min-length=2", "debounce:300,flush-on-commit", "live,skip-pending",
        "lodash-throttle:200", "debounce:250,on=commit", "live,responses=any", "debounce:150,cache",
    ])
    func aBoxThatFollowsAPolicyIsFittedThatPolicy(policy: String) async throws {
        #expect(try await ReplayedBox(policy).diagnosis().behavesLike?.description == policy)
    }

    @Test func timersThatRunALittleLateStillFit() async throws {
        var box = try ReplayedBox("debounce:300")
        box.abilities.timeTolerance = 45
        box.lateness = { Double(3 + $0 * 7 % 20) }
        #expect(try await box.diagnosis().behavesLike?.description == "debounce:300")
    }

    @Test func requestsThatNoPolicySendsFitNone() async throws {
        var box = try ReplayedBox("live")
        box.quirk = { _, result in result.messages += result.messages.prefix(1) }
        #expect(try await box.diagnosis().behavesLike == nil)
    }

    @Test(
        arguments: [
            ("debounce:200", []), ("debounce:2500", []), ("live,min-length=2", []),
            ("commit-only", [.silentWhileComposing]), ("live,responses=any", [.staleAnswer]),
            ("commit-only,responses=any", [.silentWhileComposing, .staleAnswer]),
        ] as [(String, [FaultKind])])
    func eachPolicyHasItsOwnFaults(policy: String, faults: [FaultKind]) async throws {
        let diagnosis = try await ReplayedBox(policy).diagnosis()
        #expect(diagnosis.faults.map(\.kind) == faults)
        #expect(diagnosis.untried.isEmpty)
    }

    @Test func rowsThatShowTheTimeRaiseNoAlarm() async throws {
        var box = try ReplayedBox("debounce:200")
        box.quirk = { _, result in
            result.screens = result.screens.map { screen in
                .init(screen.rows.map { "\($0) at \(screen.shown.time)" }, shown: screen.shown)
            }
        }
        #expect(try await box.diagnosis().faults.isEmpty)
    }

    @Test func aKeyIsBlamedOnlyInTheOrdersWhereItActs() async throws {
        var box = try ReplayedBox("live")
        box.quirk = { probe, result in
            for (step, key) in zip(probe.steps, result.keys) where step.input != .keyless {
                result.acts.append(.init(Effect(.sent, "every key"), done: key.typed.next))
                guard step.input == .key, step.key == "Enter", step.order == .safari else { continue }
                result.acts.append(.init(Effect(.submitted), done: key.typed.next))
            }
        }
        let faults = try await box.diagnosis().faults
        #expect(faults.map(\.kind) == [.enterSubmits])
        #expect(faults.first?.orders == [.safari])
        #expect(faults.first?.probe.keys == "a{Enter}")
        #expect(faults.first?.seen.english == "it submits")
    }

    @Test func whatABoxCannotShowIsUntriedAndNotPassed() async throws {
        var box = try ReplayedBox("live")
        box.abilities = BoxAbilities()
        box.quirk = { _, result in result = BoxLog() }
        let diagnosis = try await box.diagnosis()
        #expect(diagnosis.passed.isEmpty && Set(diagnosis.untried.keys) == Set(diagnosis.kinds))
    }

    @Test func everyLineIsInBothLanguages() { #expect(Obstacle.gaps.isEmpty && KeyOrder.gaps.isEmpty) }
}
