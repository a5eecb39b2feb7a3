import IMEMeasurement
import IMEPolicy
import TestSupport
import Testing

/// What a policy sends, as `time:text`, to a backend that takes 50 ms. A text covers those that it starts.
private func replay(_ policy: String, _ fields: [String], rows: @escaping (String) -> [String]? = { _ in ["行"] }) throws
    -> (
        sent: [String], seen: Observation
    )
{
    let search = SingleSearch(
        moments: moments(fields),
        narrowing: Narrowing(covers: { $1.text.hasPrefix($0.text) }, narrow: { rows, _ in rows }))
    let seen = try search.replay(Policy(policy)) { (50, rows($0.text)) }
    return (seen.sent.map { "\($0.time.plain):\($0.request.text)" }, seen)
}

@Suite struct IMEAwareTests {
    @Test func oneKanaAndASecondPendingLetterPass() throws {
        #expect(
            try replay("ime-aware,narrow=false", ["[ｎ]", "[に]", "[にｓ]", "[にｓｈ]", "[にし]"]).sent == ["200:にｓ", "400:にし"])
    }

    @Test func whatPassedIsAskedForAfterAPause() throws {
        #expect(try replay("ime-aware:250", ["[に]"]).sent == ["250:に"])
    }

    @Test func eagerAsksAtTheFirstKey() throws { #expect(try replay("ime-aware,eager", ["[に]"]).sent == ["0:に"]) }

    @Test func onlyACompleteAnswerIsNarrowed() throws {
        let fields = ["[にし]", "[にしき]"]
        #expect(try replay("ime-aware,page=2", fields).sent == ["0:にし"])
        #expect(try replay("ime-aware,page=1", fields).sent == ["0:にし", "100:にしき"])
    }

    @Test func candidatesPassWhileTheReadingsRowsAreUp() throws {
        #expect(try replay("ime-aware", ["[にし]", "[西]", "[尼師]", "尼師"]).sent == ["0:にし", "300:尼師"])
    }

    @Test func aFailedLastQueryIsTriedAgain() throws {
        var asks = 0
        let result = try replay("ime-aware", ["[にし]"]) { _ in
            asks += 1
            return asks == 1 ? nil : ["西"]
        }
        #expect(result.sent == ["0:にし", "550:にし"] && !result.seen.endsStale)
    }

    @Test func aBackendThatIsDownIsLeftAloneInTheEnd() throws {
        #expect(try replay("ime-aware", ["[にし]"]) { _ in nil }.sent == ["0:にし", "550:にし", "1600:にし", "3650:にし"])
    }
}

@Test func onCommitWaitsForTheCommitAndThenForTheTimer() throws {
    #expect(try replay("debounce:150,on=commit", ["[か]", "[かき]", "柿", "柿[の]", "柿[のき]"]).sent == ["350:柿"])
}

@Test func onChangeIsNotRestartedByACommitOfTheSameText() throws {
    #expect(try replay("debounce:150,on=change", ["[か]", "か"]).sent == ["150:か"])
    #expect(try replay("debounce:150", ["[か]", "か"]).sent == ["250:か"])
}

@Test func aCancelledAnswerIsNotCached() throws {
    let search = SingleSearch(moments: moments(["[あ]", "[あい]", "[あ]"]))
    let seen = try search.replay(Policy("live,cache,responses=cancel")) { _ in (150, []) }
    #expect(seen.sent.map(\.request.text) == ["あ", "あい", "あ"])
}
