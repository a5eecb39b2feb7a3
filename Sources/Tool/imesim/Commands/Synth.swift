import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Option {
    fileprivate static let count = Option("count", .text("N"), "Traces to write (default 200)")
    fileprivate static let typist = Option(
        "typist", .choice("NAME", Timing.Typist.names), "slow, average (default) or fast")
    fileprivate static let like = Option("like", .inputFile, "Take the gaps between keys from this corpus")
    fileprivate static let slipRate = Option(
        "slip-rate", .text("SHARE"), "The chance of a slip at each key (default 0.055)")
    fileprivate static let missRate = Option(
        "miss-rate", .text("SHARE"),
        "How often the built-in IME offers wrong kanji first (default: estimated from the catalog's homophones)")
    fileprivate static let decidePause = Option(
        "decide-pause", .text("FACTOR"),
        "How much longer the pause before converting or committing is (default 1.5, an assumption)")
    fileprivate static let keysOnly = Option(
        "keys-only", .none, "Write keys without field states; replay then needs the same catalog and typing options")
}

extension Command {
    static let synth = Command(
        name: "synth", summary: "Write a synthetic corpus for a catalog or a list of queries",
        groups: [
            OptionGroup(
                "Synthesis",
                [
                    .count, .seed, .queryLog, .queryColumn, .countColumn, .typist, .like, .slipRate, .missRate,
                    .decidePause, .keysOnly,
                ]),
            .catalog,
            OptionGroup("Typing", OptionGroup.typing.options.filter { $0 != .platform }),
        ],
        examples: [
            "--catalog products.csv --count 1000 > corpus.jsonl", "--keyboard flick --typist slow --count 50",
            "--catalog products.csv --queries top-queries.csv --like recorded.jsonl",
        ]
    ) { arguments in
        let count = try arguments.integer(.count, in: 1...Limit.traces.maximum) ?? 200
        let seed = try arguments.seed()
        let catalog = try arguments.catalog()
        let queries = try arguments.queryLog()
        if queries == nil, let unused = [Option.queryColumn, .countColumn].first(where: arguments.has) {
            throw InputError("\(unused.name) needs --queries")
        }
        let settings = try arguments.typingSettings(converting: [catalog] + (queries.map { [$0] } ?? []))
        var synthesizer = Synthesizer(settings: settings)
        synthesizer.slipRate = try arguments.number(.slipRate, in: 0...0.5) ?? synthesizer.slipRate
        synthesizer.missRate = try arguments.number(.missRate, in: 0...1)
        if settings.engine == .mozc && arguments.has(.missRate) {
            Terminal.warn("--miss-rate is not used with --ime mozc, which has candidates of its own")
        }
        if let path = arguments[.like] {
            if let other = [Option.typist, .decidePause].first(where: arguments.has) {
                throw InputError("--like sets the timing, so it cannot go with \(other.name)")
            }
            let player = TracePlayer(settings: settings)
            let recorded = try Corpus(files: [TextFile(input: path)]).traces.map(player.moments)
            synthesizer.timing = try InputError.locating(file: path) { try Timing(like: recorded) }
        }
        synthesizer.timing.typist = try arguments.choice(.typist) ?? synthesizer.timing.typist
        synthesizer.timing.decidingFactor =
            try arguments.number(.decidePause, in: 0.1...100) ?? synthesizer.timing.decidingFactor
        let traces = try synthesizer.reportingTraces(
            for: Synthesizer.intents(in: catalog, queries: queries), count: count, seed: seed)
        try Terminal.print(arguments.has(.keysOnly) ? traces.map { try $0.keysOnly() } : traces)
        return .done
    }
}
