import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Option {
    fileprivate static let origin = Option(
        "origin", .choice("NAME", Trace.Origin.names), "Who typed: person, script, synthetic or unknown (default)")
    fileprivate static let target = Option(
        "target", .text("NAME"), "The row that the typist wanted, where the log does not say")
}

extension Command {
    static let importLogs = Command(
        name: "import", summary: "Turn DOM event logs or an app's CSV logs into a corpus", operands: "FILE...",
        groups: [OptionGroup("Import", [.origin, .target])],
        examples: ["--origin person logs/*.jsonl > corpus.jsonl", "--target 東京駅 ios-log.csv"]
    ) { arguments in
        guard !arguments.operands.isEmpty else { throw InputError("give the logs to import: imesim import FILE...") }
        let origin: Trace.Origin = try arguments.choice(.origin) ?? .unknown
        let corpus = try Corpus(
            importing: arguments.operands.map { try TextFile(input: $0) }, origin: origin,
            target: arguments[.target]?.nfc)
        corpus.importWarnings.forEach(Terminal.warn)
        try Terminal.print(corpus.traces)
        return .done
    }
}
