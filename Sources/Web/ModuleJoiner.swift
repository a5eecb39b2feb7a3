import IMEPolicy

/// Joins the package's ES modules into one scope, each after those that it imports, and without their comments.
///
/// It is no bundler. It reads only what those modules use: `import {a, b} from "./c.js";`, `export` before a
/// declaration, and `export {a} from "./c.js";` for what is published. Top-level names must differ between modules.
struct ModuleJoiner {
    private let modules: [String: String]
    private var visited: Set<String> = []
    private var lines: [Substring] = []
    private var published: [String] = []

    static func join(_ modules: [String: String], from entry: String) throws(InputError) -> String {
        var joiner = ModuleJoiner(modules: modules)
        try joiner.add(entry)
        return (joiner.lines + ["", "export {\(joiner.published.joined(separator: ", "))};\n"]).joined(separator: "\n")
    }

    /// The lines of a module that imports nothing, unindented, as they may stand in a plain script.
    static func code(of module: String) -> [String] {
        withoutComments(module).map { $0.trimmingPrefix("export ").trimmed }
    }

    private init(modules: [String: String]) { self.modules = modules }

    private mutating func add(_ name: String) throws(InputError) {
        guard visited.insert(name).inserted else { return }
        guard let source = modules[name] else { throw InputError("the package has no module \(quoted(name))") }
        var rest = Self.withoutComments(source)[...]
        var code = [Substring]()
        while var line = rest.popFirst() {
            guard line.hasPrefix("import ") || line.hasPrefix("export {") else {
                code.append(line.hasPrefix("export ") ? line.dropFirst("export ".count) : line)
                continue
            }
            while !line.hasSuffix(";"), let next = rest.popFirst() { line += next }
            let path = line.split(separator: "\"").dropFirst().first
            try add(String(path?.split(separator: "/").last ?? line))
            if line.hasPrefix("export") {
                published.append(String(line.drop { $0 != "{" }.dropFirst().prefix { $0 != "}" }))
            }
        }
        if !code.isEmpty { lines += ["", "// \(name)"] + code }
    }

    /// Without blank lines, and lines that hold only a comment. One that starts `/*!` is a credit, and stays.
    private static func withoutComments(_ source: String) -> [Substring] {
        var isInComment = false
        return source.split(separator: "\n").filter { line in
            let text = line.trimmed
            let opens = text.hasPrefix("/*") && !text.hasPrefix("/*!")
            guard isInComment || opens else { return !text.hasPrefix("//") }
            let end = text.firstRange(of: "*/")?.upperBound
            isInComment = end == nil
            return end.map { $0 != text.endIndex } ?? false
        }
    }
}
