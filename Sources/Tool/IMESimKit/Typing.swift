import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy

extension FieldState {
    /// The field after each key of a romaji script such as `ringo{Space}{Enter}`. Candidates come from `catalog` first.
    public static func typing(_ script: String, catalog: Catalog? = nil) throws -> [FieldState] {
        try typing(script, keyboard: .romaji, catalog: catalog)
    }

    /// The same on any keyboard. The keys follow each other with no pause; for times, see `Corpus.typed`.
    public static func typing(_ script: String, keyboard: Keyboard, catalog: Catalog? = nil) throws -> [FieldState] {
        let field = try TypingField(TypingSettings(keyboard: keyboard, catalog: catalog))
        return try Key.script(script).map { try field.press($0).field }
    }
}

extension Corpus {
    /// The corpus with its keys typed into the simulated IME at their times, as field states. Recorded traces are kept
    /// as they are. It is what `imesim compose --corpus` writes, and what IMETesting's harness needs.
    ///
    /// - Parameters:
    ///   - keyboard: For traces that name none.
    ///   - catalog: Its names are the first candidates when a trace converts.
    ///   - platform: How pending letters and commits reach the app.
    public func typed(keyboard: Keyboard = .romaji, catalog: Catalog? = nil, platform: Platform = .generic) throws
        -> Corpus
    {
        var settings = TypingSettings(keyboard: keyboard, catalog: catalog)
        settings.platform = platform
        return try recordingStates(with: settings)
    }

    /// Seeded searches for a catalog's rows, typed on this keyboard by a modelled average typist.
    public init(synthesizing count: Int, from catalog: Catalog, keyboard: Keyboard, seed: UInt64 = 1) throws {
        guard count > 0 else { throw InputError("a corpus needs at least one trace") }
        try Limit.traces.check(count)
        let synthesizer = Synthesizer(settings: TypingSettings(keyboard: keyboard, catalog: catalog))
        self.init(
            traces: try synthesizer.traces(for: Synthesizer.intents(in: catalog), count: count, seed: seed).traces)
    }
}

extension TypingSettings {
    init(keyboard: Keyboard = .romaji, catalog: Catalog?) {
        self.init()
        self.keyboard = keyboard
        convert(using: catalog.map { [$0] } ?? [])
    }
}
