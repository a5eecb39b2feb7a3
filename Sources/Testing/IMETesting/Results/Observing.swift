import IMEMeasurement
import IMEPolicy
import IMESupport

extension BoxLog {
    func timeline(of typing: Typing, visibleRows: Int) -> String {
        Timeline(Observation.reading([self], of: [typing], visibleRows: visibleRows)[0]).text(style: .plain)
    }

    /// Whether the model asked, or changed its rows to anything but nothing, while text was marked.
    var actsWhileComposing: Bool {
        (messages.map(\.sent) + screens.filter { !$0.rows.isEmpty }.map(\.shown)).contains { stamp in
            keys.last { $0.typed < stamp }?.moment.field.isComposing == true
        }
    }
}

extension Harness {
    @MainActor
    func makeRun(named name: String, from sessions: [ModelSession], answers: Answers) async -> Run {
        var logs: [BoxLog] = []
        for session in sessions { logs.append(await completed(session, with: answers)) }
        let observations = Observation.reading(logs, of: sessions.map(\.script.typing), visibleRows: visibleRows)
        return Run(policy: name, matcher: backendName, observations: observations, attention: attention)
    }

    /// Adds to a session's log what the backend knows and the model did not show.
    @MainActor
    private func completed(_ session: ModelSession, with answers: Answers) async -> BoxLog {
        func rows(for text: String) async -> [String]? {
            await answers.fetch(text, timeout: timeout)
            return (try? answers[text]?.get()).map { Array($0.prefix(visibleRows)) }
        }
        var log = session.log
        // The backend did the work even where the model gave the search up.
        for (index, message) in log.messages.enumerated() {
            let count =
                if let known = message.rows { known.count } else { await rows(for: message.request.text)?.count }
            log.messages[index].rowCount = min(count ?? 0, visibleRows)
        }
        // A model that keeps its rows through the last change may have worked out that they still hold.
        let textsBefore = [""] + log.moments.map(\.field.text)
        let changes = zip(textsBefore, log.keys).filter { before, key in before != key.moment.field.text }
        guard let (typed, moment) = changes.last?.1, !moment.field.text.isEmpty, !log.finalRows.isEmpty,
            (log.messages.map(\.sent) + log.screens.map(\.shown)).allSatisfy({ $0 < typed })
        else { return log }
        let stillHold =
            log.messages.isEmpty
            ? session.script.target.map(log.finalRows.contains) ?? true
            : await rows(for: moment.field.text) == log.finalRows
        if stillHold {
            log.screens.append(
                .init(log.finalRows, shown: typed.next, answering: SearchRequest(text: moment.field.text)))
        }
        return log
    }
}
