import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy

extension Simulation {
    /// What a run of a page is called, as its policy and as its matcher.
    package static let pageName = "page"

    /// Reads a page's logs of the corpus's traces. A row that shows a reading of `catalog` beside its name counts as
    /// that name.
    package func run(ofPage logs: [BoxLog], catalog: Catalog?) -> Run {
        func letters(_ text: String) -> String {
            String(scalars: text.unicodeScalars.filter(\.properties.isAlphabetic))
        }
        let shown = Set(logs.flatMap { $0.initialRows + $0.screens.flatMap(\.rows) })
        let rowsByLetters = Dictionary(grouping: shown, by: letters)
        var names: [String: String] = [:]
        for (name, reading) in zip(catalog?.names ?? [], catalog?.readings ?? []) where !reading.isEmpty {
            let rows = Readings.split(reading, name: name).flatMap { [name + $0, $0 + name] }.flatMap {
                rowsByLetters[letters($0)] ?? []
            }
            for row in rows where row.contains(name) { names[row] = name }
        }
        let named = logs.map { log in
            var log = log
            log.initialRows = log.initialRows.map { names[$0] ?? $0 }
            log.screens = log.screens.map { .init($0.rows.map { names[$0] ?? $0 }, shown: $0.shown) }
            return log
        }
        let observations = Observation.reading(named, of: corpus.traces.map(Typing.init), visibleRows: visibleRows)
        return Run(policy: Self.pageName, matcher: Self.pageName, observations: observations, attention: attention)
    }
}
