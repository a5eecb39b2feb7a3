import IMEComposition

extension FieldState {
    /// The field after each key of a romaji script such as `ringo{Space}{Enter}`. Candidates come from `catalog` first.
    public static func typing(_ script: String, catalog: Catalog? = nil) throws -> [FieldState] {
        var settings = TypingSettings()
        settings.convert(using: catalog.map { [$0] } ?? [])
        let field = try TypingField(settings)
        return try Key.script(script).map { try field.press($0).field }
    }
}
