import IMEPolicy
import IMESimulation
import TestSupport

/// Asks for each text as a run would, and stops the service.
func ask(
    _ service: MockService, for texts: [String], path: String = "/?q={query}", body: String? = nil,
    headers: [String] = [], _ adjust: (inout HTTPBackend.Options) -> Void = { _ in }
) throws -> [Answer] {
    var options = HTTPBackend.Options()
    options.namesPath = "hits.name"
    options.timeout = 120_000
    adjust(&options)
    let template = try RequestTemplate(
        url: service.url + path, body: body, headers: headers, environment: ["KEY": "s3cret"])
    defer { service.stop() }
    let backend = try HTTPBackend(template: template, options: options)
    let answers = try backend.answers(to: texts.map { SearchRequest(text: $0) }, named: 10, counted: 0)
    try backend.checkPaths(expectingRows: true)
    return answers
}

/// The answer that `reply` makes, from a service that has a row for another text.
func answer(from reply: MockService.Reply, _ adjust: (inout HTTPBackend.Options) -> Void = { _ in }) throws -> Answer {
    try ask(MockService { $0.query == "odd" ? reply : oneHit }, for: ["odd", "plain"], adjust)[0]
}
