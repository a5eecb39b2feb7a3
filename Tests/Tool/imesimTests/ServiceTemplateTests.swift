import Foundation
import IMESupport
import TestSupport
import Testing

/// A search service as its documentation shapes it.
struct Vendor: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let start: String
    let header: String
    /// The text and the number of rows that a request asks for.
    let read: @Sendable (MockService.Request) throws -> [String?]
    /// With NAME where the row's name goes.
    let reply: String
}

private let vendors = [
    Vendor(
        testDescription: "Algolia", start: "POST /1/indexes/stations/query ", header: "X-Algolia-API-Key: key",
        read: { request in
            let items = URLComponents(string: "?" + (try JSON(parsing: request.body)["params"]?.string ?? ""))?
                .queryItems
            return ["query", "hitsPerPage"].map { name in items?.first { $0.name == name }?.value }
        }, reply: #"{"hits":[{"name":NAME,"objectID":"1"}],"nbHits":1,"page":0,"exhaustiveNbHits":true}"#),
    Vendor(
        testDescription: "Elasticsearch", start: "POST /stations/_search ", header: "Authorization: ApiKey key",
        read: { request in
            let body = try JSON(parsing: request.body)
            return [body["query"]?["match"]?["name"]?.string, body["size"]?.scalarText]
        },
        reply: #"{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"failed":0},"#
            + #""hits":{"total":{"value":1},"hits":[{"_id":"1","_source":{"name":NAME}}]}}"#),
    Vendor(
        testDescription: "Solr", start: "GET /solr/stations/select?", header: "Accept: */*",
        read: { [$0.query.replacingOccurrences(of: #"\\(.)"#, with: "$1", options: .regularExpression), $0["rows"]] },
        reply: #"{"responseHeader":{"status":0},"response":{"numFound":1,"docs":[{"id":"1","name":[NAME,"Tokyo"]}]}}"#),
    Vendor(
        testDescription: "Typesense", start: "GET /collections/stations/documents/search?",
        header: "X-TYPESENSE-API-KEY: key", read: { [$0.query, $0["per_page"]] },
        reply: #"{"found":1,"search_cutoff":false,"hits":[{"document":{"id":"1","name":NAME},"highlights":[]}]}"#),
]

@Test(arguments: vendors) func aDocumentedTemplateCarriesAnyTextAndReadsTheRows(vendor: Vendor) throws {
    let service = MockService { request in
        guard request.head.hasPrefix(vendor.start), request.head.contains(vendor.header),
            let asked = try? vendor.read(request), asked[1] == "10"
        else { return MockService.Reply(status: 400) }
        return MockService.Reply(vendor.reply.replacingOccurrences(of: "NAME", with: JSON(asked[0]).text))
    }
    defer { service.stop() }
    let manual = try String(contentsOfFile: Repository.root + "/docs/services.md", encoding: .utf8)
    let section = try #require(manual.components(separatedBy: "### \(vendor.testDescription)\n\n```sh\n").last)
    let text = #"東 a&b="c"\+%41"#
    let command = section.components(separatedBy: "```")[0].replacingOccurrences(of: "東京", with: "'\(text)'")
    let variables = ["ALGOLIA", "ELASTIC", "SOLR", "TYPESENSE"].map {
        "export \($0)_URL=\(service.url) \($0)_KEY=key \($0)_APP=app\n"
    }
    let run = try Shell(variables.joined() + command)
    #expect(run.output == text + "\n", "\(run.errors)")
}

@Test func theLimitIsCappedAndWhatElasticsearchCannotEscapeIsLeftOut() throws {
    let service = MockService { MockService.Reply(JSON.array([JSON($0.query), JSON($0["n"])]).text) }
    defer { service.stop() }
    let backend = "--backend '\(service.url)/?q={query:elasticsearch}&n={limit}' --backend-max-rows 250"
    #expect(try Shell("imesim search '<a>:1' --limit 0 \(backend)").output == "a\\:1\n250\n")
}
