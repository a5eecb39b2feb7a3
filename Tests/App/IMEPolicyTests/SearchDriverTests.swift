import IMEMatching
import IMEPolicy
import TestSupport
import Testing

/// Time jumps to each deadline that someone sleeps until, so a test awaits the driver and never a real delay.
private struct JumpingClock: Clock {
    let origin = ContinuousClock.now
    private let elapsed = Locked(Duration.zero)

    var now: ContinuousClock.Instant { origin + elapsed.with { $0 } }
    var minimumResolution: Duration { .zero }

    func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
        try Task.checkCancellation()
        elapsed.with { $0 = max($0, origin.duration(to: deadline)) }
    }
}

@MainActor
private final class App {
    let clock = JumpingClock()
    var searched: [String] = []
    var shown: [[String]] = []
    var failed: [String] = []
    var cancelled: [String] = []

    func driver(_ policy: String, narrows: Bool = false) throws -> SearchDriver<String> {
        let narrowing = Narrowing<String>(
            covers: { $1.text.hasPrefix($0.text) },
            narrow: { rows, request in rows.filter { $0.hasPrefix(request.text) } })
        return SearchDriver(policy: try Policy(policy), clock: clock, narrowing: narrows ? narrowing : nil) {
            [self] request in
            if Task.isCancelled { cancelled.append(request.text) }
            searched.append("\(clock.origin.duration(to: clock.now).inMilliseconds.plain):\(request.text)")
            if request.text == "bad" { throw ServiceError("down") }
            return ["りんご", "りんかい", "りす"].filter { $0.hasPrefix(request.text) }
        } show: { [self] _, rows in
            shown.append(rows)
        } fail: { [self] request, _ in
            failed.append(request.text)
        }
    }
}

@MainActor @Suite struct SearchDriverTests {
    private let app = App()

    @Test func aDebounceAsksOnceOnTheGivenClock() async throws {
        let driver = try app.driver("debounce:200")
        for field in ["[り]", "[りん]"] { driver.edited(FieldState(drawn: field)) }
        await driver.settle()
        #expect(app.searched == ["200:りん"])
        #expect(app.shown == [["りんご", "りんかい"]])
    }

    @Test func cancelStopsTheTimerAndTheDriverCanBeUsedAgain() async throws {
        let driver = try app.driver("debounce:200")
        driver.edited(FieldState(marked: "り"))
        driver.cancel()
        driver.edited(FieldState(marked: "りす"))
        await driver.settle()
        #expect(app.searched == ["200:りす"])
    }

    @Test func responsesCancelCancelsTheSearchUnderWay() async throws {
        let driver = try app.driver("live,responses=cancel")
        for field in ["[り]", "[りす]"] { driver.edited(FieldState(drawn: field)) }
        await driver.settle()
        #expect(app.cancelled == ["り"])
        #expect(app.shown == [["りす"]])
    }

    @Test func aFailureIsReportedAndNeverShownAsNoRows() async throws {
        let driver = try app.driver("live")
        driver.edited(FieldState(before: "bad"))
        await driver.settle()
        #expect(app.failed == ["bad"] && app.shown.isEmpty)
    }

    @Test(arguments: [(true, ["0:りん"]), (false, ["0:りん", "0:りんご"])])
    func imeAwareNarrowsACompleteAnswerOnlyIfItMay(narrows: Bool, searched: [String]) async throws {
        let driver = try app.driver("ime-aware", narrows: narrows)
        for field in ["[りん]", "[りんご]", "りんご"] {
            driver.edited(FieldState(drawn: field))
            await driver.settle()
        }
        #expect(app.searched == searched)
        #expect(app.shown == [["りんご", "りんかい"], ["りんご"]])
    }

    @Test(arguments: ["live", "live,cache", "ime-live"])
    func memoryIsBoundedAndRecentAnswersAreKept(policy: String) async throws {
        let driver = try app.driver(policy)
        for text in (0..<1500).map(String.init) + ["りす", "0", "りす"] {
            driver.edited(FieldState(before: text))
            await driver.settle()
        }
        #expect(driver.memory.requests <= 1001 && driver.memory.answers == (policy == "live" ? 0 : 64))
        #expect(app.searched.count == (policy == "live" ? 1503 : 1502) && app.shown.last == ["りす"])
    }

    @Test func aCachedAnswerIsShownWithoutAQuery() async throws {
        let driver = try app.driver("live,cache")
        for field in ["[りす]", "[りすあ]", "[りす]"] {
            driver.edited(FieldState(drawn: field))
            await driver.settle()
        }
        #expect(app.searched.count == 2 && app.shown == [["りす"], [], ["りす"]])
    }
}
