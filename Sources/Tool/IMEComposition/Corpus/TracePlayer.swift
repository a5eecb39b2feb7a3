import IMEMeasurement
import IMEPolicy

/// Plays traces into a search field: keys through an IME, and recorded states as they stand.
package final class TracePlayer {
    private let settings: TypingSettings
    private let emptyField: SearchField
    /// Started on the first key, since a recorded corpus needs no IME.
    private var typing: TypingField?

    package init(settings: TypingSettings, behaviour: SearchField.Behaviour = SearchField.Behaviour()) {
        self.settings = settings
        emptyField = SearchField(behaviour: behaviour, table: settings.table)
    }

    package func moments(of trace: Trace) throws -> [Moment] {
        var moments: [Moment] = []
        try play(trace) { moments.append($0) }
        return moments
    }

    package func play(_ trace: Trace, into report: (Moment) throws -> Void) throws {
        var search = emptyField
        var saved = String?.none
        let holdsKeys = trace.holdsKeys
        if holdsKeys {
            typing = try typing ?? TypingField(settings)
            try typing?.clear(keyboard: trace.keyboard, offered: trace.offered)
        }
        let typing = holdsKeys ? typing : nil
        try trace.locating {
            for event in trace.events {
                switch event.content {
                case .state(let state, let key):
                    search.replay(state)
                    try report(Moment(search, time: event.time, cause: key ?? ""))
                case .action(let action):
                    let before = search.field
                    try search.perform(action, saved: &saved)
                    if search.field != before { try typing?.replace(with: search.field) }
                    try report(Moment(search, time: event.time, cause: action.label))
                case .key(let key):
                    if let typing { try press(key, at: event.time, on: typing, search: &search, report: report) }
                }
            }
        }
    }

    private func press(
        _ key: Key, at time: Double, on typing: TypingField, search: inout SearchField, report: (Moment) throws -> Void
    ) throws {
        let reachesTokens = search.selectedToken != nil || (typing.state.before.isEmpty && !typing.state.isComposing)
        if key == .control(.backspace), reachesTokens, !search.tokens.isEmpty {
            search.backspaceIntoTokens()
            return try report(Moment(search, time: time, cause: key.name))
        }
        let reachesShouldChange = if case .tap = key { settings.platform.tapReachesShouldChange } else { true }
        for state in settings.platform.reportedStates(for: try typing.press(key, at: time)) {
            search.edit(state)
            let becameToken = search.field != state
            if becameToken { try typing.replace(with: search.field) }
            if key == .control(.blur), !state.isComposing { search.blur() }
            try report(Moment(search, time: time, cause: key.name, reachesShouldChange: reachesShouldChange))
            if becameToken { break }
        }
    }
}

extension Moment {
    fileprivate init(_ search: SearchField, time: Double, cause: String, reachesShouldChange: Bool = true) {
        let suggests = !search.behaviour.suggestedTokens.isEmpty
        let hidesResults = suggests && !search.showsResults
        let hidesText = hidesResults || (suggests && search.request.text.isEmpty)
        self.init(
            time: time, cause: cause, field: search.field, tokens: search.tokens, scope: search.scope,
            searched: (hidesText ? FieldState() : search.field, hidesResults ? [] : search.tokens),
            reachesShouldChange: reachesShouldChange)
    }
}
