import IMEMeasurement
import IMEPolicy
import IMESupport

extension Log {
    /// `showsLastText` says that the last rows answer the last text, though nothing was asked and they did not change.
    /// `abandonedRows` counts the rows of cancelled requests, by their numbers.
    func observation(visibleRows: Int, showsLastText: Bool = false, abandonedRows: [Int: Int] = [:]) -> Observation {
        let keys = script.moments.map { Trace.Event(time: $0.time, field: $0.field) }
        var recording = Recording(Trace(id: script.id, target: script.target, events: keys), visibleRows: visibleRows)
        var drawnText: String?
        let saysWhatItShows = events.contains { if case .drew = $0.event { true } else { false } }
        var rows = initialRows
        var lastChange = showsLastText ? lastChange : nil
        if !rows.isEmpty { recording.saw(rows, at: script.start) }
        for (index, (time, event)) in events.enumerated() {
            switch event {
            case .typed(let moment): recording.typed(moment)
            case .asked(let text): recording.requested(SearchRequest(text: text), at: time)
            case .answered(let number, let found): recording.answered(number, rows: found)
            case .drew(let text): drawnText = text
            case .submitted: break
            case .saw(let seen):
                rows = seen ?? rows
                if let change = lastChange, index > change {
                    drawnText = drawnText ?? lastText
                    lastChange = nil
                }
                if let text = drawnText {
                    recording.showed(rows, answering: SearchRequest(text: text), at: time)
                } else if seen != nil || !saysWhatItShows {
                    recording.saw(rows, at: time)
                }
                drawnText = nil
            }
        }
        for (number, count) in abandonedRows { recording.abandoned(number, rowCount: count) }
        return recording.observation
    }

    func timeline(visibleRows: Int) -> String { Timeline(observation(visibleRows: visibleRows)).text(style: .plain) }

    /// The rows that a model kept through the last change without asking or saying so. It may have worked out that
    /// they still hold, or it may have missed the change.
    var rowsKeptUnasked: [String]? {
        guard let lastChange, let rows = screens.last?.rows, !rows.isEmpty else { return nil }
        let reacts = events[lastChange...].contains { _, event in
            switch event {
            case .asked, .drew: true
            case .saw(let seen): seen != nil
            case .typed, .answered, .submitted: false
            }
        }
        return reacts ? nil : rows
    }

    var abandonedRequests: [(number: Int, text: String)] {
        let answered = Set(events.compactMap { if case .answered(let number, _) = $0.event { number } else { nil } })
        return requests.enumerated().filter { !answered.contains($0.offset) }.map { ($0, $1.text) }
    }

    /// The position of the last event that changed the text.
    private var lastChange: Int? {
        var text = ""
        var position = Int?.none
        for case (let index, (_, .typed(let moment))) in events.enumerated() where moment.field.text != text {
            text = moment.field.text
            position = index
        }
        return position
    }
}

extension Harness {
    @MainActor
    func makeRun(named name: String, from logs: [Log], answers: Answers) async -> Run {
        var observations: [Observation] = []
        for log in logs {
            var stillHold = false
            if let rows = log.rowsKeptUnasked, log.requests.isEmpty {
                stillHold = log.script.target.map(rows.contains) ?? true
            } else if let rows = log.rowsKeptUnasked, !log.lastText.isEmpty {
                await answers.fetch(log.lastText, timeout: timeout)
                stillHold = (try? answers[log.lastText]?.get())?.prefix(visibleRows) == rows.prefix(visibleRows)
            }
            var abandonedRows: [Int: Int] = [:]
            for (number, text) in log.abandonedRequests {
                await answers.fetch(text, timeout: timeout)
                abandonedRows[number] = try? answers[text]?.get().count
            }
            observations.append(
                log.observation(visibleRows: visibleRows, showsLastText: stillHold, abandonedRows: abandonedRows))
        }
        return Run(policy: name, matcher: backendName, observations: observations, attention: attention)
    }
}
