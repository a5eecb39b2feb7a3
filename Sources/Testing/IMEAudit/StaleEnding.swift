import IMEMeasurement
import IMEPolicy
import IMESupport

/// A whole search that ends on the rows of an earlier text, for a cause that no probe has shown.
///
/// It is for view models, whose answers can be read. Which text a page's rows answer is too much of a guess.
package struct StaleEnding {
    package let trace: Int
    package let fault: Fault

    package init?(among searches: [(trace: Int, log: BoxLog)], visibleRows: Int) {
        let typings = searches.map { _ in Typing(id: "", target: nil, eventTimes: []) }
        let observations = Observation.reading(searches.map(\.log), of: typings, visibleRows: visibleRows)
        guard let ((trace, log), seen) = zip(searches, observations).first(where: { $1.endsOnOldRows }),
            let last = seen.shown.last, let text = log.moments.last?.field.text
        else { return nil }
        self.trace = trace
        fault = Fault(
            kind: log.searches.contains { $0.request.text == text } ? .staleAnswer : .lostCommit,
            probe: Probe(typing: log.moments).withNeutralKeys, control: nil,
            how: Phrase("as timed below", "下の時刻のとおりに入力"),
            expected: Phrase("the answer to {{text}}", "{{text}}の結果").filling(["text": text.inQuotes]),
            seen: last.names.asRows(answering: last.request.text))
    }
}

extension Observation {
    /// Whether it ends stale in a way that no sound box would: the text is committed, and an earlier text's answer is
    /// up. A box may rightly wait for a commit, or show nothing for a text that is too short.
    package var endsOnOldRows: Bool {
        endsStale && typing.edits.last?.field.isComposing == false && screens.last?.text ?? .empty != .empty
    }
}
