import IMEMatching
import IMEPolicy

extension SavedAnswers {
    /// Proof that a keyed service leaves rows out of answers that look complete: a row that it gave for one text,
    /// which matches another, and is not in that one's answer. Narrowing from such an answer loses the row.
    package var missingRowWarning: String? {
        let keyed = answers.filter { $0.value.isKeyed && $0.key == SearchRequest(text: $0.key.text) }
            .sorted { ExactText($0.key.text) < ExactText($1.key.text) }
        var seen = Set<[String]>()
        let rows = keyed.flatMap { zip($0.value.names, $0.value.readings ?? []) }.filter {
            seen.insert([$0, $1]).inserted
        }
        let index = IMEIndex(rows, name: { $0.0 }, reading: { $0.1 })
        let most = keyed.map(\.value.count).max()
        for (request, answer) in keyed where answer.isUnderLimit {
            let names = Set(answer.names)
            let matches = index.search(request.text, limit: answer.count + 1)
            guard let (lost, _) = matches.first(where: { !names.contains($0.0) }) else { continue }
            return "the backend gave \(answer.count.counting("row")) for \(quoted(request.text)), fewer than it was "
                + "asked for, yet left out \(quoted(lost)), which matches; narrowing will lose such rows. "
                + (answer.count == most
                    ? "If it returns at most \(answer.count), add page=\(answer.count) to the policy, or give --backend-max-rows"
                    : "Check that it searches for every key, and that its stored keys are up to date")
        }
        return nil
    }
}
