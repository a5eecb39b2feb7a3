import IMEMatching
import IMEPolicy
import IMESupport
import TestSupport
import Testing

/// Holds the Swift libraries and the JavaScript package to one table of cases, Scripts/edges.json.
@Suite struct Edges {
    private let cases: JSON

    init() throws { cases = try JSON(file: TextFile(path: Repository.root + "/Tests/Web/Scripts/edges.json")) }

    @Test(.enabled(if: Outside.has("node"), "needs node"))
    func javaScriptHoldsToEveryCase() throws { #expect(try runScript("edges.mjs", input: cases) == "ok\n") }

    @Test(.enabled(if: Outside.has("node"), "needs node"))
    func javaScriptEndsOnTheLastTextsRows() throws { #expect(try runScript("last-text.mjs") == "ok\n") }

    @Test func swiftCoversTheSameTexts() throws {
        let narrowing = Narrowing<String>.ime(name: { $0 })
        for cells in try #require(cases["covers"]?.array).compactMap(\.array) {
            let requests = cells.compactMap(\.string).map { SearchRequest(text: $0) }
            #expect(narrowing.covers(requests[0], requests[1]) == cells[2].bool, "\(requests.map(\.text))")
        }
    }

    @Test func swiftTakesTheSamePolicies() throws {
        for cells in try #require(cases["policies"]?.array).compactMap(\.array) {
            let text = try #require(cells[0].string)
            #expect(((try? Policy(text)) != nil) == cells[1].bool, "\(text)")
        }
    }

    @MainActor @Test func swiftsDriverMakesTheSameCalls() async throws {
        for scene in try #require(cases["drivers"]?.array) {
            func texts(_ name: String) throws -> [String] { try #require(scene[name]?.array).compactMap(\.string) }
            for policy in try texts("policies") {
                let heard = try await ScriptedApp().play(texts("steps"), under: Policy(policy))
                #expect(try heard == texts("heard"), "\(scene["case"]?.text ?? ""), under \(policy)")
            }
        }
    }
}

/// No timer fires on it until a step lets them.
@MainActor private final class StoppedClock: Clock {
    nonisolated let now = ContinuousClock.now
    nonisolated let minimumResolution = Duration.zero
    var firesTimers = false

    func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
        while !firesTimers { try await Task.sleep(for: .milliseconds(5)) }
    }
}

/// An app whose searches end when a step says so. A row is its name, then its other fields.
@MainActor private final class ScriptedApp {
    private var heard: [String] = []
    private var searches: [(text: String, ending: CheckedContinuation<[[String]], any Error>)] = []

    func play(_ steps: [String], under policy: Policy) async throws -> [String] {
        let clock = StoppedClock()
        let driver = SearchDriver<[String]>(
            policy: policy, clock: clock, narrowing: .ime(name: { $0[0] }, others: { Array($0.dropFirst()) }),
            search: { request in try await withCheckedThrowingContinuation { self.searches.append((request.text, $0)) }
            },
            show: { _, rows in self.heard.append((["show"] + rows.map { $0[0] }).joined(separator: " ")) },
            fail: { request, _ in self.heard.append("fail " + request.text) },
            loading: { self.heard.append($0 ? "loading" : "idle") }, emptyRows: { [["recent"]] })
        for step in steps {
            let words = step.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
            switch words[0] {
            case "type": driver.edited(FieldState(marked: words[1]))
            case "commit", "write": driver.edited(FieldState(before: words[1]))
            case "wait":
                clock.firesTimers = true
                await driver.settle()
                clock.firesTimers = false
            case "refresh": driver.refresh()
            case "fail": try takeSearch(for: words[1]).resume(throwing: ServiceError("down"))
            default:
                let rows = words.count > 2 ? words[2...] : words[1...]
                try takeSearch(for: words[1]).resume(returning: rows.map { $0.split(separator: "/").map(String.init) })
            }
            // Everything here runs on the main actor, so a few turns of it are enough.
            for _ in 0..<10 { await Task { @MainActor in }.value }
        }
        return heard
    }

    private func takeSearch(for text: String) throws -> CheckedContinuation<[[String]], any Error> {
        searches.remove(at: try #require(searches.firstIndex { $0.text == text })).ending
    }
}
