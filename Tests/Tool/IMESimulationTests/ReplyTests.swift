import IMEPolicy
import IMESimulation
import IMESupport
import TestSupport
import Testing

@Test(arguments: [
    ("name", #"["a",1]"#, [["a"], ["1"]]),
    ("1", #"["と",["a","b"]]"#, [["a"], ["b"]]),
    ("suggestions", #"{"suggestions":["a","b"]}"#, [["a"], ["b"]]),
    ("docs.name", #"{"docs":[{"name":["a","b"]},{"name":"c"}]}"#, [["a", "b"], ["c"]]),
    ("hits.name", #"{"hits":[{"id":1},{"name":null},{"name":"a","error":"a row's own"}]}"#, [[], [], ["a"]]),
    ("hits.fields.name.ja", #"{"hits":[{"fields":{"name":"x","name.ja":["a"]}},{"id":2}]}"#, [["a"], []]),
    ("results.hits.name", #"{"results":[{"hits":[{"name":"a"}]},{},{"hits":[{"name":"b"}]}]}"#, [["a"], ["b"]]),
    ("groups.words.*", #"{"groups":[{"words":["a","b"]},{"words":["c"]}]}"#, [["a"], ["b"], ["c"]]),
    ("pages.*.title", #"{"pages":{"7":{"title":"a"},"9":{"title":"b"}}}"#, [["a"], ["b"]]),
    ("hits.name", #"{"hits":[],"errors":[],"error":null,"timed_out":false,"_shards":{"failed":0}}"#, []),
])
func aPathFindsEachRowsValues(path: String, reply: String, rows: [[String]]) throws {
    #expect(try ReplyPath(path).find(in: JSON(parsing: reply)).rows == rows)
}

@Test(arguments: [
    #"{"errors":[{"message":"slow"}],"results":[]}"#, #"{"timed_out":true}"#, #"{"_shards":{"failed":1}}"#,
    #"{"responseHeader":{"partialResults":true}}"#, #"{"success":false}"#, #"{"status":"error"}"#,
    #"{"results":[{"hits":[{"name":"a"}]},{"code":404,"error":"no such collection"}]}"#,
    #"{"results":[{"hits":[],"search_cutoff":true}]}"#,
])
func aReplyThatReportsAFailureIsOne(reply: String) {
    #expect(
        errorText { try ReplyPath("results.hits.name").find(in: JSON(parsing: reply)) }?.contains("reports") == true)
}

private func raw(header: [UInt8], body: [UInt8]) -> MockService.Reply {
    MockService.Reply(raw: Array("HTTP/1.0 200 OK\r\n".utf8) + header + Array("\r\n\r\n".utf8) + body)
}

private func hit(_ name: [UInt8]) -> [UInt8] { Array(#"{"hits":[{"name":""#.utf8) + name + Array(#""}]}"#.utf8) }

extension HTTP {
    @Test(arguments: [MockService.Reply(status: 204), .init(#"{"hits":null}"#), .init(#"{"took":1}"#)])
    func aListThatIsLeftOutIsNoRowsUnlessEveryReplyLeavesItOut(reply: MockService.Reply) throws {
        let found = try answer(from: reply)
        #expect(found.names == [] && found.failure == nil)
        let error = #expect(throws: ServiceError.self) { try ask(MockService { _ in reply }, for: ["a", "b"]) }
        #expect(error?.settings == ["backendNames"])
    }

    @Test func aMisspeltPathNamesTheKeysThatAreThere() {
        let service = MockService { _ in .init(#"{"hits":[{"title":"a","id":1}]}"#) }
        #expect(
            errorText { try ask(service, for: ["a"]) }?.hasSuffix("no 'name' in the reply, only: title, id") == true)
    }

    @Test(
        arguments: [
            ("Shift_JIS", [0xFB, 0xFC], "髙"), ("\"EUC-JP\"", [0xB1, 0xD8], "駅"), ("iso-8859-1", [0xE9], "é"),
            ("iso-8859-1", Array("駅".utf8), "駅"), ("nonsense", Array("駅".utf8), "駅"),
        ] as [(String, [UInt8], String)])
    func aReplyIsReadInItsCharset(charset: String, bytes: [UInt8], name: String) throws {
        let header = Array("Content-Type: application/json; charset=\(charset)".utf8)
        #expect(try answer(from: raw(header: header, body: hit(bytes))).names == [name])
    }

    @Test func aHeaderThatIsNotUTF8IsLetPassAndABrokenOneIsNamed() throws {
        #expect(try answer(from: raw(header: Array("Server: ".utf8) + [0x89, 0x77], body: hit([0x61]))).names == ["a"])
        let broken = try answer(from: raw(header: Array("Server\0: a".utf8), body: hit([0x61])))
        #expect(broken.failure?.contains("Nul byte in header") == true)
    }

    @Test func aReplyWithoutEndMeetsTheSizeLimitOrTheDeadline() throws {
        let start = Array("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n".utf8)
        let endless = MockService.Reply(raw: start, thenForEver: "1\r\n \r\n")
        #expect(try answer(from: endless) { $0.largestReply = 1000 }.failure == "the reply is over 1,000 bytes")
        let error = #expect(throws: ServiceError.self) {
            try ask(MockService { _ in endless }, for: ["a"]) { $0.timeout = 200 }
        }
        #expect(error?.settings == ["backendTimeout"])
        let headers = MockService.Reply(raw: Array("HTTP/1.1 200 OK\r\n".utf8), thenForEver: "A: b\r\n")
        #expect(try answer(from: headers).failure?.contains("headers") == true)
    }
}
