import IMECatalog
import IMEMatching
import IMEPolicy

/// A kind of text for which a backend misses the row that the `ime` matcher finds.
package struct BlindSpot: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        /// ゆさと for 湯里.
        case readings
        /// ゆｓ on the way there.
        case pendingLetters = "pending-letters"
        /// ユサト for 湯里, or めろん for メロン.
        case katakana
    }

    package let kind: Kind
    package let example: (text: String, target: String)
    package let missed: Int
    package let tried: Int

    /// Each costs the backend up to four requests.
    private static let tracesTried = 12

    /// Asks the first backend for texts from a few traces whose target it finds by name.
    static func all(in experiment: Experiment, beside ime: SearchIndex) throws -> [BlindSpot] {
        let simulation = experiment.simulation
        let known = Dictionary(experiment.answers(from: 0).map { ($0, $1) }) { first, _ in first }
        /// Nil if the backend gave no answer, as saved answers may not.
        func backendFinds(_ target: String, by text: String) -> Bool? {
            let request = SearchRequest(text: text)
            let visible = simulation.visibleRows
            let answer =
                known[request]
                ?? (try? simulation.backends[0].answers(to: [request], named: visible, counted: visible))?.first
            return answer.flatMap { $0.failure == nil ? $0.names.prefix(visible).contains(target) : nil }
        }
        var trials: [Kind: [(text: String, target: String, isFound: Bool)]] = [:]
        let player = simulation.makePlayer()
        for trace in experiment.sample(of: tracesTried).map({ simulation.corpus.traces[$0] }) {
            guard let target = trace.target, backendFinds(target, by: target) == true else { continue }
            let fields = try player.moments(of: trace).map(\.field).filter { field in
                !target.contains(field.text)
                    && ime.rows(for: SearchRequest(text: field.text), limit: simulation.visibleRows).contains {
                        $0.name == target
                    }
            }
            for (kind, text) in examples(for: target, among: fields) {
                if let isFound = backendFinds(target, by: text) {
                    trials[kind, default: []].append((text, target, isFound))
                }
            }
        }
        return Kind.allCases.compactMap { kind in
            let tried = trials[kind] ?? []
            let missed = trials[kind]?.filter { !$0.isFound } ?? []
            guard let shortest = missed.min(by: { $0.text.count < $1.text.count }), missed.count * 2 > tried.count
            else { return nil }
            return BlindSpot(
                kind: kind, example: (shortest.text, shortest.target), missed: missed.count, tried: tried.count)
        }
    }

    /// The longest text of each kind, which is the easiest to find the row by.
    private static func examples(for target: String, among fields: [FieldState]) -> [(Kind, String)] {
        func longest(_ isOfKind: (FieldState) -> Bool) -> String? {
            fields.filter(isOfKind).map(\.text).max { $0.count < $1.count }
        }
        let pending = longest { $0.pendingLetterCount > 0 }.map { [(Kind.pendingLetters, $0)] } ?? []
        guard let kana = longest({ $0.text.unicodeScalars.allSatisfy { $0.isHiragana || $0 == "ー" } }) else {
            return pending
        }
        return pending
            + (target.contains(kana.katakana) ? [(.katakana, kana)] : [(.readings, kana), (.katakana, kana.katakana)])
    }
}
