import Foundation
import IMECatalog
import IMEPolicy
import IMESimulation
import IMESupport

extension Option {
    static let backend = Option(
        "backend", .text("URL"),
        "Take rows from an HTTP service; {query} is the text, {keys} its search keys, {limit} the rows wanted, ${NAME} a secret from the environment"
    )
    static let backendNames = Option(
        "backend-names", .text("PATH"), "Where its JSON holds the rows' names, as in hits.name (default name)")
    static let backendReadings = Option(
        "backend-readings", .text("PATH"),
        "Where it holds their readings, to match, rank and narrow a keyed search's rows")
    static let backendBody = Option(
        "backend-body", .text("TEMPLATE"),
        "POST this JSON, NDJSON or form; {query:url} or {query:graphql} for text nested deeper")
    static let backendHeader = Option(
        "backend-header", .text("HEADER"), "A header such as 'Authorization: Bearer ${KEY}'; repeats")
    static let backendConcurrency = Option("backend-concurrency", .text("N"), "Requests under way at once (default 4)")
    static let backendTimeout = Option("backend-timeout", .text("MS"), "The longest wait for a reply (default 10000)")
    static let backendMaxReply = Option("backend-max-reply", .text("BYTES"), "The largest reply (default 8388608)")
    static let backendMaxRows = Option(
        "backend-max-rows", .text("N"), "The most rows that it gives at once, which caps {limit} (default 10000)")
    static let saveAnswers = Option(
        "save-answers", .outputFile, "Store the service's answers and latencies, even if the run is cut short")
    static let answers = Option(
        "answers", .inputFile, "Replay stored answers; with --backend, only the rest are fetched")
}

extension OptionGroup {
    static let backend = OptionGroup(
        "Your own search",
        [
            .backend, .backendNames, .backendReadings, .backendBody, .backendHeader, .backendConcurrency,
            .backendTimeout, .backendMaxReply, .backendMaxRows, .saveAnswers, .answers,
        ])
}

extension Arguments {
    /// The user's service or its saved answers; nil if rows come from the catalog.
    func outsideBackend() throws -> OutsideBackend? {
        if !has(.backend), let stray = OptionGroup.backend.options.first(where: { has($0) && $0 != .answers }) {
            throw InputError("\(stray.name) needs --backend")
        }
        let file = try outputFile(.saveAnswers, mayReplace: .answers)
        let stored = try self[.answers].map { try TextFile(path: $0) }
        let loaded = try stored.map(SavedAnswers.init(file:))
        let service = try self[.backend].map { try httpBackend(url: $0, resuming: loaded) }
        let resumed = loaded.map { ResumedBackend($0, from: stored?.name ?? "", service: service) }
        let source: (any Backend)? = resumed ?? service
        return source.map { OutsideBackend($0, service: service, loaded: loaded, savingTo: file) }
    }

    private func httpBackend(url: String, resuming saved: SavedAnswers?) throws -> HTTPBackend {
        var options = HTTPBackend.Options()
        options.namesPath = self[.backendNames] ?? options.namesPath
        options.readingsPath = self[.backendReadings]
        options.resumesRun = saved?.hasRows ?? false
        options.concurrency = try integer(.backendConcurrency, in: 1...64) ?? options.concurrency
        options.timeout = try milliseconds(.backendTimeout) ?? options.timeout
        options.largestReply = try integer(.backendMaxReply, in: 1...Limit.fileSize.maximum) ?? options.largestReply
        options.mostRows = try integer(.backendMaxRows, in: 1...Limit.rows.maximum) ?? options.mostRows
        let template = try RequestTemplate(
            url: url, body: self[.backendBody], headers: all(.backendHeader),
            environment: ProcessInfo.processInfo.environment)
        return try HTTPBackend(template: template, options: options) {
            Terminal.progress("Asking the backend", $0, of: $1)
        }
    }
}
