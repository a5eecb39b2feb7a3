import IMEMeasurement
import IMEPolicy

extension SearchField {
    /// `saved` holds what the trace's last `save` stored.
    package mutating func perform(_ action: FieldAction, saved stored: inout String?) throws {
        switch action.kind {
        case .insertToken: if let token = action.token { insert(token, at: action.index) }
        case .textToToken: if let token = action.token { replaceText(with: token) }
        case .chooseSuggestion:
            if let token = action.token, let offered = suggestions.first(where: token.selectsSameRows) {
                replaceText(with: offered)
            }
        case .selectToken: selectToken(at: action.index)
        case .deleteToken:
            if action.index != nil { selectToken(at: action.index) }
            deleteSelectedToken()
        case .copyToken: copySelectedToken()
        case .pasteToken: pasteToken(at: action.index)
        case .scope: scope = action.token
        case .focus: focus()
        case .blur: blur()
        case .save: stored = saved
        case .restore:
            guard let stored else { throw InputError("restore comes before any save") }
            try restore(from: stored)
        }
        try Limit.tokens.check(tokens.count)
    }
}
