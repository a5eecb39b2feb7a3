import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

/// The traces that were asked for, or else the built-in ones, or else some synthesised for the catalog.
enum CorpusChoice {
    private static let synthesisedTraces = 200

    static func corpus(_ arguments: Arguments, catalog: Catalog, typing: TypingSettings) throws -> (
        Corpus, name: Phrase
    ) {
        if arguments.has(.corpus) {
            var corpus = try Corpus(files: arguments.all(.corpus).map { try TextFile(input: $0) })
            if arguments.has(.retype) { corpus.traces = try corpus.traces.map { try $0.keysOnly() } }
            warnOfUnusedTyping(arguments, corpus: corpus, keyboard: typing.keyboard)
            return (corpus, arguments.all(.corpus).map(\.shownPath).listed)
        }
        // The built-in keys fit only the built-in catalog, keyboard and converter.
        guard [.catalog, .keyboard, .ime, .romajiTable, .liveConversion].contains(where: arguments.has) else {
            if [.backend, .answers].contains(where: arguments.has) {
                Terminal.warn(
                    "the built-in corpus looks for the built-in catalog's rows, which your backend is unlikely to have; give --corpus, or --catalog to have one synthesised"
                )
            }
            return (
                try Corpus(files: [TextFile(name: "the built-in corpus", bytes: PackageResources.corpus_jsonl)]),
                LabelLine.builtInCorpus()
            )
        }
        Terminal.note("No --corpus was given, so \(synthesisedTraces) traces are synthesised from the catalog.")
        let traces = try Synthesizer(settings: typing).reportingTraces(
            for: Synthesizer.intents(in: catalog), count: synthesisedTraces, seed: arguments.seed())
        return (
            Corpus(traces: try traces.map { try $0.keysOnly() }),
            LabelLine.synthesisedCorpus(["keyboard": typing.keyboard.rawValue])
        )
    }

    private static func warnOfUnusedTyping(_ arguments: Arguments, corpus: Corpus, keyboard: Keyboard) {
        let typingOnly: [Option] = [
            .keyboard, .ime, .dictionary, .liveConversion, .toggleTimeout, .platform, .prefixTokens,
        ]
        if !corpus.traces.contains(where: \.holdsKeys), let unused = typingOnly.first(where: arguments.has) {
            Terminal.warn(
                "\(unused.name) does not apply to recorded traces, which replay as they stand; --retype types their keys afresh"
            )
        } else if arguments.has(.keyboard), corpus.traces.allSatisfy({ $0.keyboard != nil && $0.keyboard != keyboard })
        {
            Terminal.warn("--keyboard is not used, since every trace names its own keyboard")
        }
    }

    static func warnOfWhatIsMissing(from catalog: Catalog, for corpus: Corpus) {
        var absent = Set(corpus.traces.compactMap(\.target).map(ExactText.init))
        for name in catalog.names where !absent.isEmpty { absent.remove(ExactText(name)) }
        let traces = corpus.traces.filter { $0.target.map { absent.contains(ExactText($0)) } ?? false }
        if let first = traces.first {
            let place = first.place.map { "\($0.file):\($0.line): " } ?? ""
            let others = traces.count > 1 ? ", nor the targets of \((traces.count - 1).counting("more trace"))" : ""
            Terminal.warn("\(place)the catalog does not have the target \(quoted(first.target ?? ""))\(others)")
        }
        let tokens = Set(
            corpus.traces.lazy.flatMap(\.events).compactMap {
                if case .action(let action) = $0.content { action.token } else { nil }
            })
        for token in tokens.sorted(by: { ($0.facet, $0.value) < ($1.facet, $1.value) }).prefix(100) {
            do { try catalog.validate(token) } catch { Terminal.warn("a token in the corpus matches no row: \(error)") }
        }
    }
}
