import Foundation
import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport

/// A command line, parsed against a command's options. Where an option does not repeat, the last value counts.
struct Arguments: Sendable {
    private(set) var given: [(option: Option, value: String)] = []
    private(set) var operands: [String] = []

    init(given: [(option: Option, value: String)], operands: [String]) {
        self.given = given
        self.operands = operands
    }

    init(_ words: some Sequence<String>, for command: Command) throws(InputError) {
        var rest = Array(words)[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard word.hasPrefix("--") || word == "-h" else {
                operands.append(word)
                continue
            }
            let flag = word == "-h" ? Option.help.name : word
            let parts = flag.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            guard let option = command.options.first(where: { $0.name == parts[0] }) else {
                throw Self.unknown(parts[0], for: command)
            }
            if let valueName = option.valueName {
                let isNextAnOption = command.options.contains { $0.name == rest.first }
                guard let value = parts.dropFirst().first ?? (isNextAnOption ? nil : rest.popFirst()) else {
                    throw InputError("\(option.name) needs a value: \(option.name) \(valueName)")
                }
                given.append((option, value))
            } else {
                guard parts.count == 1 else { throw InputError("\(option.name) takes no value") }
                given.append((option, ""))
            }
        }
        if command.operands == nil, let extra = operands.first, !has(.help) {
            throw InputError(
                "\(command.name) takes only options, not \(quoted(extra)); see imesim \(command.name) --help")
        }
    }

    private static func unknown(_ name: String, for command: Command) -> InputError {
        let owners = Command.all.filter { $0.options.contains { $0.name == name } }.map(\.name)
        if !owners.isEmpty {
            return InputError("\(name) is not an option of \(command.name), only of \(owners.joined(separator: ", "))")
        }
        let hint = nearestName(to: name, among: command.options.map(\.name)).map { "did you mean \(quoted($0))?" }
        return InputError("unknown option \(quoted(name)); \(hint ?? "see imesim \(command.name) --help")")
    }

    func has(_ option: Option) -> Bool { self[option] != nil }
    func all(_ option: Option) -> [String] { given.filter { $0.option == option }.map(\.value) }
    subscript(option: Option) -> String? { all(option).last }

    func integer(_ option: Option, in range: ClosedRange<Int>) throws(InputError) -> Int? {
        guard let text = self[option] else { return nil }
        guard let value = Int(text), range.contains(value) else {
            let bounds = [range.lowerBound, range.upperBound].map { Double($0).grouped() }
            throw InputError(
                "\(option.name) needs a whole number from \(bounds[0]) to \(bounds[1]), not \(quoted(text))")
        }
        return value
    }

    func number(_ option: Option, in range: ClosedRange<Double>) throws(InputError) -> Double? {
        guard let text = self[option] else { return nil }
        guard let value = Double(decimal: text), range.contains(value) else {
            throw InputError(
                "\(option.name) needs a number from \(range.lowerBound.plain) to \(range.upperBound.plain), not \(quoted(text))"
            )
        }
        return value
    }

    func milliseconds(_ option: Option) throws(InputError) -> Double? {
        guard let text = self[option] else { return nil }
        return try Double(milliseconds: text, for: option.name)
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ option: Option) throws(InputError) -> Choice? {
        guard let text = self[option] else { return nil }
        return try Choice.named(text, kind: "\(option.name) value")
    }

    func seed() throws(InputError) -> UInt64 {
        guard let seed = UInt64(self[.seed] ?? "1") else {
            throw InputError("--seed needs a whole number from 0, not \(quoted(self[.seed] ?? ""))")
        }
        return seed
    }

    /// Call this before the work starts, so that a bad path wastes no time. It refuses to overwrite a file that another
    /// option names.
    func outputFile(_ option: Option, mayReplace replaced: Option? = nil) throws(InputError) -> OutputFile? {
        guard let path = self[option] else { return nil }
        func resolved(_ path: String) -> String { URL(fileURLWithPath: path).resolvingSymlinksInPath().path }
        for other in given where other.option.valueName == "FILE" && other.option != option && other.option != replaced
        {
            if resolved(other.value) == resolved(path) {
                throw InputError("\(option.name) would overwrite the file given to \(other.option.name)", file: path)
            }
        }
        return try OutputFile(path: path)
    }

    /// The operands, or each line of the option's file as it stands, with its place for errors.
    func inputs(or option: Option, called noun: String) throws -> [(text: String, file: String?, line: Int?)] {
        guard operands.isEmpty == has(option) else { throw InputError("give either \(noun) or \(option.name) FILE") }
        guard let path = self[option] else { return operands.map { ($0.nfc, nil, nil) } }
        let file = try TextFile(input: path)
        return try file.lines().map { (file.text(of: $0).nfc, file.name, $0.number) }
    }

    /// The lines of the option's file, or else the operands as one text, as they would be in a search box.
    func searchTexts(or option: Option) throws -> [String] {
        let inputs = try inputs(or: option, called: "a text")
        for (text, file, line) in inputs {
            try InputError.locating(file: file, line: line) { try Limit.fieldText.check(text.utf16.count) }
        }
        return has(option) ? inputs.map(\.text) : [inputs.map(\.text).joined(separator: " ")]
    }
}
