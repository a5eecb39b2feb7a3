import Foundation
import IMESimulation
import IMESupport
import TestSupport
import Testing

private func request(path: String = "/", body: String? = nil, headers: [String] = [], text: String = awkward) throws
    -> MockService.Request
{
    let service = MockService { _ in oneHit }
    _ = try ask(service, for: [text], path: path, body: body, headers: headers)
    return try #require(service.requests.first)
}

extension HTTP {
    @Test func aTemplateWithSpacesOrKanaEncodesItsTextOnce() throws {
        let sent = try request(path: "/駅?q={query}&filter=kind = 駅&ready=a%20b&like=%{query}%", text: "ab 東")
        #expect([sent.query, sent["filter"], sent["ready"], sent["like"]] == ["ab 東", "kind = 駅", "a b", "%ab 東%"])
        #expect(sent.target.hasPrefix("/%E9%A7%85?"))
    }

    @Test func anEscapingThatThePlaceNeedsAnywayIsAppliedOnce() throws {
        #expect(try request(path: "/?q={query:url}").query == awkward)
        #expect(try JSON(parsing: request(body: #"{"q":"{query:json}"}"#).body)["q"]?.string == awkward)
    }

    @Test func jsonMayStandInAURL() throws {
        #expect(try JSON(parsing: request(path: #"/?q={"text":"{query:json}"}"#).query)["text"]?.string == awkward)
    }

    @Test func aGraphQLStringIsEscapedInsideJSONAndAlone() throws {
        let wanted = "{ find(page:{limit:10}, q:\(JSON.string(awkward).text)) { name } }"
        let inside = try request(body: #"{"query":"{ find(page:{limit:10}, q:\"{query:graphql}\") { name } }"}"#)
        #expect(try JSON(parsing: inside.body)["query"]?.string == wanted)
        let alone = try request(
            body: #"{ find(page:{limit:10}, q:"{query}") { name } }"#, headers: ["Content-Type: application/graphql"])
        #expect(alone.body == wanted)
    }

    @Test func linesOfJSONAreSentAsNDJSON() throws {
        let sent = try request(body: "{}\n" + #"{"q":"{query}","size":{limit}}"#, text: "a\nb")
        #expect(sent.body == "{}\n" + #"{"q":"a\nb","size":10}"# + "\n" && sent.head.contains("application/x-ndjson"))
    }

    @Test func luceneSyntaxInTheTextStaysText() throws {
        #expect(try request(path: "/?q=name:{query:lucene}", text: "C++ (東:*)").query == #"name:C\+\+\ \(東\:\*\)"#)
    }
}
