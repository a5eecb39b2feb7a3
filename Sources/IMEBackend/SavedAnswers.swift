import IMECore
import IMEJSON
import IMESearch
import IMESimulation
import IMEStorage
import IMEUnicode

/// A service's answers and latencies, stored so that later runs need no service and always give the same result.
package struct SavedAnswers: Backend {
    package let name = "backend"
    package let index: SearchIndex? = nil
    private let fileName: String
    private let saved: [SearchRequest: Answer]
    /// Asked for whatever is not saved.
    private let fallback: (any Backend)?

    private static let version = 1

    package init(file: TextFile, fallback: (any Backend)? = nil) throws {
        fileName = file.name
        self.fallback = fallback
        let records = try file.jsonRecords { json in
            try json.checkVersion(upTo: Self.version)
            let tokens = json["tokens"] == nil ? [] : try json.requiredArray("tokens").map(SearchToken.init(json:))
            let request = SearchRequest(
                text: try json.requiredText("text"), tokens: tokens,
                scope: try json["scope"].map(SearchToken.init(json:)))
            let (rows, latency) = (try json.requiredArray("rows"), try json.requiredNumber("latency_ms"))
            let names = rows.compactMap(\.string?.nfc)
            guard names.count == rows.count else { throw InputError("\"rows\" must be a list of names") }
            return (
                request,
                Answer(names: names, measuredLatency: try Double(milliseconds: latency.plain, for: "\"latency_ms\""))
            )
        }
        saved = Dictionary(records.map(\.record)) { _, later in later }
    }

    package func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        var known = saved
        let missing = requests.filter { known[$0] == nil }
        if let first = missing.first {
            guard let fallback else {
                throw InputError(
                    "no answer for \(missing.count.counting("text")), such as \(quoted(first.summary)); add --backend and --save-answers to fetch them",
                    file: fileName)
            }
            known.merge(zip(missing, try fallback.answers(to: missing, named: named, counted: counted))) { _, new in new
            }
        }
        return requests.compactMap { known[$0] }
    }

    /// JSON Lines of these answers and of any that were loaded, sorted by text. Failures are left out.
    package static func fileText(_ answers: [(request: SearchRequest, answer: Answer)], keeping loaded: SavedAnswers?)
        -> String
    {
        var all = loaded?.saved ?? [:]
        for (request, answer) in answers where answer.failure == nil { all[request] = answer }
        return all.map { request, answer in
            let json: JSON = [
                "version": JSON(version), "text": .string(request.text),
                "tokens": request.tokens.isEmpty ? .null : .array(request.tokens.map(\.json)),
                "scope": request.scope?.json ?? .null,
                "latency_ms": JSON(answer.measuredLatency ?? 0), "rows": .array(answer.names.map(JSON.string)),
            ]
            return ExactText(json.withoutNullMembers.text + "\n")
        }.sorted().map(\.string).joined()
    }
}
