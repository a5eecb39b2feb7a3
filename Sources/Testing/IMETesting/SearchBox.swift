import IMEPolicy

/// How the harness reaches your model: the callbacks that a view would call, and the rows that it would draw.
///
/// Wire only what your view wires. `Harness.platform` decides which callbacks fire while text is marked. For one key,
/// they fire in this order: `keyDown`, `shouldChange`, `textDidChange`, `edited`, `submitted`.
@MainActor
public struct SearchBox {
    let edited: (@MainActor (FieldState) async throws -> Void)?
    let rows: @MainActor () async throws -> [String]
    let shouldChange: (@MainActor () throws -> Void)?
    let textDidChange: (@MainActor (String) throws -> Void)?
    let keyDown: (@MainActor (String) throws -> Void)?
    let submitted: (@MainActor () throws -> Void)?
    let text: (@MainActor () async throws -> String)?

    /// - Parameters:
    ///   - edited: Every edit, marked text included: UIKit's `.editingChanged`.
    ///   - shouldChange: Just before every edit, while `app.field` still holds the old text: `shouldChangeTextIn`.
    ///   - textDidChange: `updateSearchResults(for:)` and `searchBar(_:textDidChange:)`. Under `.uikit` it is silent
    ///     while composing, and gives the committed text.
    ///   - keyDown: A hardware key's name (`k`, `Enter`, `Escape`) before it acts, even on marked text: `onKeyPress`.
    ///   - submitted: Return outside a composition: `searchBarSearchButtonClicked` or `onSubmit`.
    ///   - rows: The names of the rows on screen, in order. It is read often, so keep it cheap.
    ///   - text: The text that the model holds in the field, if it is bound both ways. The audit compares it with what
    ///     was typed.
    public init(
        edited: (@MainActor (FieldState) throws -> Void)? = nil,
        shouldChange: (@MainActor () throws -> Void)? = nil,
        textDidChange: (@MainActor (String) throws -> Void)? = nil,
        keyDown: (@MainActor (String) throws -> Void)? = nil,
        submitted: (@MainActor () throws -> Void)? = nil,
        rows: @escaping @MainActor () throws -> [String],
        text: (@MainActor () throws -> String)? = nil
    ) {
        self.edited = edited
        self.shouldChange = shouldChange
        self.textDidChange = textDidChange
        self.keyDown = keyDown
        self.submitted = submitted
        self.rows = rows
        self.text = text
    }

    /// For a model that is an actor, or that searches inside an async method. Each edit is a task of its own, and
    /// typing goes on without waiting for it.
    @_disfavoredOverload
    public init(
        edited: @escaping @MainActor (FieldState) async throws -> Void,
        rows: @escaping @MainActor () async throws -> [String],
        text: (@MainActor () async throws -> String)? = nil
    ) {
        self.edited = edited
        self.rows = rows
        self.text = text
        shouldChange = nil
        textDidChange = nil
        keyDown = nil
        submitted = nil
    }

    var hearsNothing: Bool {
        edited == nil && shouldChange == nil && textDidChange == nil && keyDown == nil && submitted == nil
    }
}
