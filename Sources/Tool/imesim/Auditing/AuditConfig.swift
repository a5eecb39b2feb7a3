import Foundation
import IMEPolicy
import IMESupport

/// A command line and its `--config` file, as one command line for the run and one for each page.
///
/// The command line wins over a page's own options, and those over the file's.
struct AuditConfig {
    /// No value means that the option is turned off, as by `false` or `[]`.
    private typealias Given = [(option: Option, value: String?)]

    let run: Arguments
    /// Each has its URL as its one operand.
    let pages: [Arguments]

    private static let version = 1
    private static let steps: [Option] = [.click, .press, .type]
    /// Giving one option of a group replaces them all.
    private static let groups: [[Option]] = [steps, [.json, .markdown]]

    init(_ commandLine: Arguments) throws {
        var shared: Given = []
        var listed: [(url: String, options: Given)] = []
        if let path = commandLine[.config] {
            let json = try JSON(file: TextFile(path: path))
            let folder = (path as NSString).deletingLastPathComponent
            try InputError.locating(file: path) {
                try json.checkVersion(upTo: Self.version)
                shared = try Self.options(in: json, beside: ["version", "pages", "$schema"], folder: folder)
                listed = try (json["pages"] == nil ? [] : json.requiredArray("pages")).map {
                    try Self.page($0, folder: folder)
                }
            }
        }
        func merged(_ layers: Given...) -> [(option: Option, value: String)] {
            let all = (layers + [commandLine.given.map { ($0.option, $0.value) }]).reduce(Given()) { lower, upper in
                let named = upper.map(\.option)
                let replaced = named + Self.groups.filter { $0.contains(where: named.contains) }.joined()
                return lower.filter { !replaced.contains($0.option) } + upper
            }
            return all.compactMap { option, value in value.map { (option, $0) } }
        }
        run = Arguments(given: merged(shared), operands: [])
        pages = (listed + commandLine.operands.map { ($0, []) }).map {
            Arguments(given: merged(shared, $0.options), operands: [$0.url])
        }
    }

    private static func page(_ json: JSON, folder: String) throws -> (url: String, options: Given) {
        let options = json.string == nil ? try options(in: json, beside: ["url"], folder: folder) : []
        let url = try json.string ?? json.requiredText("url")
        if let (stray, _) = options.first(where: { OptionGroup.auditRun.options.contains($0.option) }) {
            throw InputError("\(quoted(stray.name.dropFirst(2))) holds for the whole run, so put it beside \"pages\"")
        }
        let file = resolved(url, in: folder)
        return (FileManager.default.fileExists(atPath: file) ? file : url, options)
    }

    private static func options(in json: JSON, beside others: [String], folder: String) throws -> Given {
        guard let members = json.members else { throw InputError("a config, and each page in it, is a JSON object") }
        let known = Command.audit.options.filter { $0 != .config && $0 != .help }
        return try members.filter { !others.contains($0.key) }.flatMap { name, value -> Given in
            if name == "steps" { return try [(.click, nil)] + json.requiredArray(name).flatMap(step) }
            guard let option = known.first(where: { $0.name == "--" + name }) else {
                throw InputError.unknown(
                    "option", name, among: known.map { String($0.name.dropFirst(2)) } + others + ["steps"])
            }
            guard option.valueName != nil else {
                guard let isOn = value.bool else { throw InputError("\(quoted(name)) is true or false") }
                return [(option, isOn ? "" : nil)]
            }
            if value.array?.isEmpty == true { return [(option, nil)] }
            return try (value.array ?? [value]).map { value in
                guard let text = value.scalarText else {
                    throw InputError("\(quoted(name)) takes a \(option.valueName ?? ""), or a list of them")
                }
                let isPath = option.valueName == "FILE" || (option.valueName == "PATH" && text.contains("/"))
                return (option, isPath ? resolved(text, in: folder) : text)
            }
        }
    }

    private static func step(_ json: JSON) throws -> Given {
        guard let members = json.members, members.count == 1, let text = members[0].value.scalarText else {
            throw InputError(#"a step is like {"click": "button.search"}, {"press": "Control+k"} or {"type": "text"}"#)
        }
        guard let option = steps.first(where: { $0.name == "--" + members[0].key }) else {
            throw InputError.unknown("step", members[0].key, among: steps.map { String($0.name.dropFirst(2)) })
        }
        return [(option, text)]
    }

    /// A path in the file counts from the file's own folder.
    private static func resolved(_ path: String, in folder: String) -> String {
        path.hasPrefix("/") || folder.isEmpty ? path : folder + "/" + path
    }
}
