import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy

/// Searches that never showed their target, for one likely cause.
package struct Miss: Sendable {
    package enum Cause: String, CaseIterable, Sendable {
        /// A row has nearly its name: 大門 for 大門(東京).
        case namedOtherwise = "named-otherwise"
        case notInCatalog = "not-in-catalog"
        /// The last text's answer was never shown.
        case neverAnswered = "never-answered"
        /// The last screen was full of other rows.
        case crowdedOut = "crowded-out"
        case notMatched = "not-matched"
    }

    package struct Example: Sendable {
        package let trace: String
        package let target: String
        /// The row with nearly its name, or else the last text typed.
        package let evidence: String
    }

    package let cause: Cause
    package let count: Int
    package let example: Example

    private static let mostExamined = 200

    /// Commonest first. `run` holds each trace's metrics.
    static func all(in run: Run, of experiment: Experiment) throws -> [Miss] {
        let missed = Array(run.traces.indices.filter { run.traces[$0].missesTarget }.prefix(mostExamined))
        guard !missed.isEmpty else { return [] }
        let observations = try experiment.revisit([run], keeping: .history, traces: missed)[0].observations
        let index = experiment.trial(behind: run).flatMap { experiment.simulation.backends[$0.backend].index }
        let names = index.map { Set($0.catalog.names.map(ExactText.init)) }
        let causes = observations.map {
            cause(of: $0, index: index, names: names, visibleRows: experiment.simulation.visibleRows)
        }
        return Cause.allCases.compactMap { cause in
            let own = causes.filter { $0.cause == cause }
            return own.first.map { Miss(cause: cause, count: own.count, example: $0.example) }
        }.sorted { $0.count > $1.count }
    }

    private static func cause(of seen: Observation, index: SearchIndex?, names: Set<ExactText>?, visibleRows: Int)
        -> (cause: Cause, example: Example)
    {
        let target = seen.typing.target ?? ""
        let lastText = seen.typing.edits.last.flatMap { seen.details?.texts[Int($0.field.text.id)].text } ?? ""
        func found(_ cause: Cause, _ evidence: String) -> (Cause, Example) {
            (cause, Example(trace: seen.typing.id, target: target, evidence: evidence))
        }
        if names?.contains(ExactText(target)) != true {
            let stem = stem(of: target)
            let listed = index?.rows(for: SearchRequest(text: String(target.prefix(2))), limit: 1000).map(\.name) ?? []
            if let twin = (seen.shown.reversed().flatMap(\.names) + listed).first(where: { Self.stem(of: $0) == stem })
            {
                return found(.namedOtherwise, twin)
            }
            if names != nil { return found(.notInCatalog, lastText) }
        }
        if seen.endsStale { return found(.neverAnswered, lastText) }
        return found(Int(seen.screens.last?.rowCount ?? 0) >= visibleRows ? .crowdedOut : .notMatched, lastText)
    }

    /// Without a note in brackets, or differences of width, script and spacing.
    private static func stem(of name: String) -> String {
        let folded = name.readingKey
        return String(folded.prefix(1) + folded.dropFirst().prefix { !"([〈【〔".contains($0) })
    }
}
