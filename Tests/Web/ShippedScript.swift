import IMESupport
import IMEWeb
import TestSupport
import Testing

/// Runs one of `Scripts` in Node, beside the package and with `input` as input.json. Returns what it printed.
func runScript(_ name: String, input: JSON = .null) throws -> String {
    let scratch = try Scratch()
    for (name, text) in try WebPackage.files(version: "0.0.0") { try scratch.write(name, text) }
    try scratch.write("input.json", input.text)
    let run = try Shell("cp '\(Repository.root)'/Tests/Web/Scripts/*.mjs . && node \(name)", in: scratch)
    try #require(run.status == 0, "\(run.errors)")
    return run.output
}
