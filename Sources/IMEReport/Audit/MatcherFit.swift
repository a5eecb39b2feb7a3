import IMECore
import IMEMeasurement
import IMESearch

extension Matcher {
    /// The weakest matcher that gives nearly all the rows that a box showed, in whatever order.
    static func fitting(_ diagnosis: Diagnosis, over catalog: Catalog, latency: Double) -> Matcher? {
        let answers = diagnosis.searches.flatMap { $0.result.answers(to: $0.probe, latency: latency) }
        guard let screenful = answers.map(\.rows.count).max(), screenful > 0 else { return nil }
        let scores = [Matcher.contains, .prefix, .caseless, .kana, .ime].map { matcher in
            let index = SearchIndex(catalog, matcher: matcher)
            let agreed = answers.count { text, rows in
                let names = index.rows(for: SearchRequest(text: text)).map(\.name)
                return rows.count == min(names.count, screenful)
                    && rows.allSatisfy { row in names.contains(row) || names.contains { row.contains($0) } }
            }
            return (matcher: matcher, agreed: agreed)
        }
        let best = scores.map(\.agreed).max() ?? 0
        return best * 10 >= answers.count * 9 ? scores.first { $0.agreed == best }?.matcher : nil
    }
}

extension ProbeResult {
    /// Texts, and the rows that they were seen to end with.
    fileprivate func answers(to probe: Probe, latency: Double) -> [(text: String, rows: [String])] {
        // A box that searches locally is taken to have answered a text that stood for this long.
        let (asks, wait) =
            requests.isEmpty
            ? (probe.steps.map { ($0.time, $0.field.text) }, 350.0) : (requests.map { ($0.time, $0.text) }, 60.0)
        return zip(asks, asks.dropFirst().map(\.0) + [.infinity]).compactMap { ask, next in
            let isAlone = next - ask.0 > wait && !ask.1.isEmpty
            let end = requests.isEmpty ? next : min(next, ask.0 + wait) + latency
            return isAlone ? (ask.1, rows(before: end)) : nil
        }
    }
}
