import Foundation
import IMEMatching
import IMEPolicy
import IMESimulation
import IMESupport
import TestSupport
import Testing

let oneHit = MockService.Reply(#"{"hits":[{"name":"東京"}]}"#)
let awkward = #"a&b=#+ %41"\${KEY}{query}/東"#

// These block their threads while they wait, so they take turns.
@Suite(.blocking, .serialized) struct HTTP {
    @Test func theQueryIsEscapedForAURL() throws {
        let service = MockService { _ in oneHit }
        #expect(try ask(service, for: [awkward]).map(\.names) == [["東京"]])
        #expect(service.requests.map(\.query) == [awkward])
    }

    @Test func theQueryIsEscapedForJSONAndSecretsComeFromTheEnvironment() throws {
        let service = MockService { _ in oneHit }
        _ = try ask(
            service, for: [awkward], path: "/", body: #"{"q":"{query}"}"#, headers: ["Authorization: Bearer ${KEY}"])
        let request = try #require(service.requests.first)
        #expect(try JSON(parsing: request.body)["q"]?.string == awkward)
        #expect(
            request.head.hasPrefix("POST /") && request.head.contains("Bearer s3cret")
                && request.head.contains("application/json"))
    }

    @Test func aBusyServiceIsAskedAgainAfterItsPause() throws {
        let calls = Locked<[Date]>([])
        let service = MockService { _ in
            calls.with { calls in
                calls.append(Date())
                return calls.count == 1 ? MockService.Reply(status: 429, headers: ["Retry-After: 1"]) : oneHit
            }
        }
        #expect(try ask(service, for: ["a"]).map(\.names) == [["東京"]])
        #expect(calls.with { $0[1].timeIntervalSince($0[0]) } >= 1)
    }

    @Test func aFailureIsNeverAnAnswerWithoutRows() throws {
        let replies: [String: MockService.Reply] = [
            "none": .init(#"{"hits":[]}"#), "500": .init(status: 500),
            "401": .init("s3cret", status: 401, headers: ["WWW-Authenticate: Basic realm=\"a\""]),
            "html": .init("<html>"), "null": .init(#"{"hits":null,"error":"not ready"}"#),
            "empty": .init(""),
            "moved": .init(status: 302, headers: ["Location: /?q=none"]),
            "large": .init(String(repeating: " ", count: 50_000)),
        ]
        let service = MockService { replies[$0.query] ?? oneHit }
        let answers = try ask(
            service, for: ["none", "500", "401", "html", "empty", "moved", "large", "null"], headers: ["X-Key: ${KEY}"]
        ) { $0.largestReply = 1000 }
        #expect(answers[0].failure == nil)
        for (answer, cause) in zip(
            answers.dropFirst(),
            ["HTTP 500", "HTTP 401", "not JSON", "is empty", "redirect", "over 1,000 bytes", "reports an error"])
        {
            #expect(answer.failure?.contains(cause) == true && answer.failure?.contains("s3cret") == false, "\(answer)")
        }
    }

    @Test func aServiceThatNeverAnswersIsGivenUpOn() {
        let released = DispatchSemaphore(value: 0)
        let service = MockService { _ in
            released.wait()
            released.signal()
            return oneHit
        }
        defer { released.signal() }
        let error = #expect(throws: ServiceError.self) {
            try ask(service, for: (0..<500).map(String.init)) { $0.timeout = 30 }
        }
        #expect(error?.description.contains("no answer in 30 ms") == true && service.requests.count < 30)
    }

    @Test func latencyHoldsTheTimeThatTheServiceTakes() throws {
        let service = MockService { _ in
            Thread.sleep(forTimeInterval: 0.5)
            return oneHit
        }
        #expect(try ask(service, for: ["a"])[0].measuredLatency ?? 0 >= 250)
    }

    @Test func concurrencyIsBounded() throws {
        let active = Locked(0)
        let peak = Locked(0)
        let service = MockService { _ in
            let count = active.add(1)
            peak.with { $0 = max($0, count) }
            Thread.sleep(forTimeInterval: 0.01)
            _ = active.add(-1)
            return oneHit
        }
        #expect(try ask(service, for: (0..<30).map(String.init)) { $0.concurrency = 2 }.count == 30)
        #expect(peak.with { $0 } <= 2)
    }
}

@Test(arguments: [
    ("http://127.0.0.1/", nil, "needs {query}"), ("file:///{query}", nil, "http or https"),
    ("http://{query}.localhost/", nil, "host name"),
    ("http://127.0.0.1/", #"{"q":{query}}"#, "not valid JSON"),
    ("http://127.0.0.1/?q={query}&k=${ABSENT}", nil, "'ABSENT' is not set"),
    ("http://127.0.0.1/?q={query:ulr}", nil, "did you mean 'url'"),
    ("http://127.0.0.1/?c=#1&q={query}", nil, "write %23"),
])
func aBadTemplateIsRefusedBeforeAnyRequest(url: String, body: String?, cause: String) {
    #expect(
        errorText { try RequestTemplate(url: url, body: body, headers: [], environment: [:]) }?.contains(cause) == true)
}

@Test func version1AnswersReplayAndAMissingOneIsAnError() throws {
    let stored =
        #"{"version":1,"text":"と","tokens":[{"facet":"a","value":"b"}],"latency_ms":12.5,"rows":["東京"]}"# + "\n"
    let loaded = try SavedAnswers(file: TextFile(name: "a.jsonl", text: stored))
    let saved = ResumedBackend(loaded, from: "a.jsonl")
    let answer = try saved.answers(
        to: [SearchRequest(text: "と", tokens: [SearchToken(facet: "a", value: "b")])], named: 10, counted: 0)[0]
    #expect(answer.names == ["東京"] && answer.measuredLatency == 12.5)
    #expect(loaded.fileText == stored)
    #expect(
        errorText { try saved.answers(to: [SearchRequest(text: "と")], named: 10, counted: 0) }?.hasPrefix(
            "a.jsonl: no answer for 1 text") == true)
}
