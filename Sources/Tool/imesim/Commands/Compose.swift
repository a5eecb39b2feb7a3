import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Option {
    fileprivate static let scripts = Option("scripts", .inputFile, "Key scripts, one a line")
    fileprivate static let keyCorpus = Option(
        "corpus", .inputFile, "A corpus of keys, to be written out as a corpus of field states")
}

extension Command {
    static let compose = Command(
        name: "compose", summary: "Show the field after every key", operands: "[SCRIPT...]",
        groups: [OptionGroup("Input and output", [.scripts, .keyCorpus, .json]), .typing, .catalog],
        examples: [
            "'ringo{Space}{Enter}'", "--keyboard flick 'りんこ{Modifier}{Tap}'", "--platform webkit 'eki{Space}{Enter}'",
            "--scripts keys.txt --json", "--corpus keys.jsonl --catalog products.csv > states.jsonl",
        ]
    ) { arguments in
        if let path = arguments[.keyCorpus] { return try recordStates(of: path, arguments) }
        let scripts = try arguments.inputs(or: .scripts, called: "a script such as 'ringo{Enter}'")
        let settings = try arguments.typingSettings(converting: arguments.has(.catalog) ? [arguments.catalog()] : [])
        let isJSON = arguments.has(.json)
        let written = Locked(0)
        let progress = Terminal.counter("Typing", total: scripts.count)
        let outputs = try scripts.batches(of: settings.batchSize).parallelMap { batch in
            let field = try TypingField(settings)
            var output: [UInt8] = []
            for (script, file, line) in batch {
                try InputError.locating(file: file, line: line) {
                    let start = output.count
                    let steps = try Steps(typing: script, into: field, on: settings.platform)
                    if isJSON {
                        steps.writeJSON(to: &output)
                    } else {
                        output += (steps.text + (scripts.count > 1 ? "\n" : "")).utf8
                    }
                    try Limit.corpusText.check(written.add(output.count - start))
                }
                progress()
            }
            return output
        }
        try outputs.forEach(Terminal.print)
        return .done
    }

    /// Converts as `bench` does, so both corpora give the same results.
    private static func recordStates(of path: String, _ arguments: Arguments) throws -> ExitStatus {
        guard arguments.operands.isEmpty, !arguments.has(.scripts) else {
            throw InputError("give either --corpus or scripts, not both")
        }
        let corpus = try Corpus(contentsOfFile: path)
        let settings = try arguments.typingSettings(converting: [arguments.catalog()])
        try Terminal.print(corpus.recordingStates(with: settings).traces)
        return .done
    }
}

/// What the app is told after each key. On some platforms one key gives several steps, or none.
private struct Steps {
    private var steps: [(key: String, field: FieldState)] = []

    init(typing script: String, into field: TypingField, on platform: Platform) throws {
        try field.clear()
        let keys = try Key.script(script)
        steps.reserveCapacity(keys.count)
        for key in keys {
            for state in platform.reportedStates(for: try field.press(key)) { steps.append((key.name, state)) }
        }
    }

    var text: String {
        let width = steps.map(\.key.printable.displayWidth).max() ?? 0
        return steps.map {
            ($0.key.printable.padded(to: width + 2) + Terminal.style.field($0.field)).withoutTrailingSpaces + "\n"
        }.joined()
    }

    /// Written directly, since building a JSON value for each key would take longer than typing it.
    func writeJSON(to output: inout [UInt8]) {
        output.append(literal: #"{"steps":["#)
        for (index, step) in steps.enumerated() {
            output.append(literal: index == 0 ? #"{"key":"# : #",{"key":"#)
            output.appendJSONString(step.key)
            output.append(literal: #","before":"#)
            output.appendJSONString(step.field.before)
            output.append(literal: #","marked":"#)
            output.appendJSONString(step.field.marked)
            output.append(literal: #","after":"#)
            output.appendJSONString(step.field.after)
            output.append(literal: "}")
        }
        output.append(literal: "]}\n")
    }
}
