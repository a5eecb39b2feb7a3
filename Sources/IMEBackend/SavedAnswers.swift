import IMECore
import IMEJSON
import IMESimulation
import IMEStorage
import IMETrace
import IMEUnicode

/// A service's answers and latencies, stored so that later runs need no service and always give the same result.
package struct SavedAnswers: Sendable {
    package var answers: [SearchRequest: Answer]

    private static let version = 1

    package init(_ answers: [SearchRequest: Answer] = [:]) { self.answers = answers }

    package init(file: TextFile) throws {
        let records = try file.jsonRecords { json in
            try json.checkVersion(upTo: Self.version)
            let tokens = json["tokens"] == nil ? [] : try json.requiredArray("tokens").map(SearchToken.init(json:))
            let request = SearchRequest(
                text: try json.requiredText("text"), tokens: tokens,
                scope: try json["scope"].map(SearchToken.init(json:)))
            return (request, try Self.answer(in: json))
        }
        answers = Dictionary(records.map(\.record)) { _, later in later }
    }

    package var hasRows: Bool { answers.values.contains { !$0.names.isEmpty } }

    /// JSON Lines, sorted by text.
    package var fileText: String {
        answers.map { request, answer in
            let json: JSON = [
                "version": JSON(Self.version), "text": .string(request.text),
                "tokens": request.tokens.isEmpty ? .null : .array(request.tokens.map(\.json)),
                "scope": request.scope?.json ?? .null,
                "latency_ms": JSON(answer.measuredLatency ?? 0), "rows": .array(answer.names.map(JSON.string)),
            ]
            return ExactText(json.withoutNullMembers.text + "\n")
        }.sorted().map(\.string).joined()
    }

    private static func answer(in json: JSON) throws -> Answer {
        let (rows, latency) = (try json.requiredArray("rows"), try json.requiredNumber("latency_ms"))
        let names = rows.compactMap(\.string?.nfc)
        guard names.count == rows.count else { throw InputError("\"rows\" must be a list of names") }
        return Answer(names: names, measuredLatency: try Double(milliseconds: latency.plain, for: "\"latency_ms\""))
    }
}
