import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// A service's answers and latencies, stored so that later runs need no service and always give the same result.
package struct SavedAnswers: Sendable {
    package var answers: [SearchRequest: Answer]

    /// Version 2 added readings. A line without them is still written as version 1.
    private static let version = 2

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
                "version": JSON(answer.readings == nil ? 1 : Self.version), "text": .string(request.text),
                "tokens": request.tokens.isEmpty ? .null : .array(request.tokens.map(\.json)),
                "scope": request.scope?.json ?? .null,
                "latency_ms": JSON(answer.measuredLatency ?? 0), "rows": .array(answer.names.map(JSON.string)),
                "readings": answer.readings.map { .array($0.map(JSON.string)) } ?? .null,
                "limit": JSON(answer.limit), "keys_version": JSON(answer.keysVersion),
            ]
            return ExactText(json.withoutNullMembers.text + "\n")
        }.sorted().map(\.string).joined()
    }

    private static func answer(in json: JSON) throws -> Answer {
        func texts(_ key: String, called noun: String) throws -> [String] {
            try json.requiredArray(key).map { element in
                guard let text = element.string else { throw InputError("\"\(key)\" must be a list of \(noun)") }
                return text.nfc
            }
        }
        func count(_ key: String) throws -> Int? {
            guard json[key] != nil else { return nil }
            guard let count = Int(exactly: try json.requiredNumber(key)), count > 0 else {
                throw InputError("\"\(key)\" must be a whole number from 1")
            }
            return count
        }
        var answer = Answer(
            names: try texts("rows", called: "names"),
            measuredLatency: try Double(milliseconds: json.requiredNumber("latency_ms").plain, for: "\"latency_ms\""))
        answer.readings = json["readings"] == nil ? nil : try texts("readings", called: "texts")
        guard answer.readings?.count ?? answer.count == answer.count else {
            throw InputError("\"readings\" must have one text for each of \"rows\"")
        }
        answer.limit = try count("limit")
        answer.keysVersion = try count("keys_version")
        return answer
    }
}
