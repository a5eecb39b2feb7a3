import Foundation
import IMESupport
import IMESystem

/// A finished shell command, run in a scratch folder with the built `imesim` on its path.
package struct Shell {
    package let status: Int
    package let output: String
    package let errors: String

    /// SwiftPM puts the executable beside the test bundle.
    package static let binaries = Bundle.main.bundleURL.path

    @discardableResult
    package init(_ command: String, in scratch: Scratch? = nil) throws {
        let folder = try scratch ?? Scratch()
        let streams = try Scratch()
        var environment = ProcessInfo.processInfo.environment
        environment["PATH"] = Self.binaries + ":" + (environment["PATH"] ?? "")
        environment["LC_MESSAGES"] = "C"
        environment["CORPORA"] = Repository.corpora("")
        let wrapper = #"cd "$1" && bash -c "$2" >"$3/output" 2>"$3/errors" </dev/null; printf %s $?"#
        let child = try ChildProcess(
            ["/bin/sh", "-c", wrapper, "sh", folder.path, command, streams.path], environment: environment)
        status = Int(String(decoding: try child.finish([], seconds: 300), as: UTF8.self)) ?? -1
        output = try streams.read("output")
        errors = try streams.read("errors")
        withExtendedLifetime(folder) {}
    }

    package func json() throws -> JSON { try JSON(parsing: output) }
}
