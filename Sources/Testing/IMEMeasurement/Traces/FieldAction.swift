import IMEPolicy
import IMESupport

/// A trace event that acts on the search field's tokens, scope or focus.
package struct FieldAction: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case insertToken = "insert-token"
        case textToToken = "text-to-token"
        /// Like `text-to-token`, but it does nothing unless the token is on offer.
        case chooseSuggestion = "choose-suggestion"
        case selectToken = "select-token"
        case deleteToken = "delete-token"
        case copyToken = "copy-token"
        case pasteToken = "paste-token"
        /// Without a facet, it clears the scope.
        case scope
        case focus, blur, save, restore
    }

    package let kind: Kind
    /// At most one. An array keeps every other event small.
    private let tokens: [SearchToken]
    package let index: Int?

    package var token: SearchToken? { tokens.first }
    package var label: String { kind.rawValue + (token.map { " " + $0.label } ?? "") }

    init(json: JSON) throws(InputError) {
        kind = try Kind.named(json.requiredText("action"), kind: "action")
        let needsToken =
            [.insertToken, .textToToken, .chooseSuggestion].contains(kind) || (kind == .scope && json["facet"] != nil)
        tokens = needsToken ? [try SearchToken(json: json)] : []
        let position = json["index"] != nil || kind == .selectToken ? try json.requiredNumber("index") : nil
        index = position.flatMap(Int.init(exactly:))
        if position != nil && index ?? -1 < 0 { throw InputError("\"index\" must be a whole number from 0") }
    }

    var json: JSON {
        JSON.object([("action", .string(kind.rawValue)), ("index", JSON(index))]).adding(token?.json ?? [:])
    }
}
