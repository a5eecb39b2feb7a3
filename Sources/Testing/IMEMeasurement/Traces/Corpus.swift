import IMEPolicy
import IMESupport

/// Traces of typing: keys to be typed into an IME, or recorded states of a field.
public struct Corpus: Sendable {
    package var traces: [Trace]

    /// How many traces it holds.
    public var count: Int { traces.count }

    package init(traces: [Trace]) { self.traces = traces }

    /// Reads JSON Lines, one trace a line, in UTF-8 or UTF-16. IMESimKit's form reads older encodings too.
    @_disfavoredOverload
    public init(contentsOfFile path: String) throws { try self.init(files: [TextFile(unicodeAt: path)]) }

    package init(files: [TextFile]) throws {
        traces = []
        var firstUse: [ExactText: (file: String, line: Int)] = [:]
        for file in files {
            let records = try file.jsonRecords { try Trace(json: $0) }
            guard !records.isEmpty else { throw file.error("the corpus has no traces") }
            try file.locating { try Limit.traces.check(traces.count + records.count) }
            for (line, var trace) in records {
                if let first = firstUse.updateValue((file.name, line), forKey: ExactText(trace.id)) {
                    throw file.error(
                        "the id \(quoted(trace.id)) is already used at \(first.file):\(first.line)", line: line)
                }
                trace.place = (file.name, line)
                traces.append(trace)
            }
        }
    }

    package var origins: [(origin: Trace.Origin, count: Int)] {
        Trace.Origin.allCases.map { origin in (origin, traces.count { $0.origin == origin }) }.filter { $0.count > 0 }
    }

    package func trace(withID id: String) throws(InputError) -> Trace {
        guard let trace = traces.first(where: { $0.id == id }) else {
            throw .unknown("trace", id, among: traces.prefix(10_000).map(\.id))
        }
        return trace
    }
}
