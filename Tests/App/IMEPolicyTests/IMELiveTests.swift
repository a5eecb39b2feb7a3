import IMEPolicy
import TestSupport
import Testing

// The limit also counts the wait for a thread, which the browser tests hold for minutes.
@MainActor @Test(.timeLimit(.minutes(20)))
func imeLiveAsksAtTheFirstKeyAndCancelsASearchThatIsOvertaken() async throws {
    var searched = [String]()
    var shown = [[String]]()
    var failures = 0
    let (ended, end) = AsyncStream<Bool>.makeStream()
    let driver = SearchDriver<String>(policy: try Policy("ime-live")) { request in
        searched.append(request.text)
        guard request.text == "ｋ" else { return [request.text] }
        defer { end.yield(Task.isCancelled) }
        try await Task.sleep(for: .seconds(50))
        return ["late"]
    } show: { _, rows in
        shown.append(rows)
    } fail: { _, _ in
        failures += 1
    }
    for field in ["[ｋ]", "[か]"] { driver.edited(FieldState(drawn: field)) }
    var endings = ended.makeAsyncIterator()
    #expect(await endings.next() == true)
    await driver.settle()
    #expect(searched == ["ｋ", "か"] && shown == [["か"]] && failures == 0)
}
