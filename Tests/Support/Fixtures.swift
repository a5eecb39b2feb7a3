import Foundation
import IMEPolicy
import IMESystem

package enum Repository {
    package static let root = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized.path

    package static func corpora(_ path: String) -> String { "\(root)/Corpora/\(path)" }
}

/// A temporary folder that is removed with its owner.
package final class Scratch: Sendable {
    package let path = FileManager.default.temporaryDirectory.appendingPathComponent("imesim-test-\(UUID())").path

    package init() throws { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    package subscript(name: String) -> String { "\(path)/\(name)" }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String {
        try Data(text.utf8).write(to: URL(fileURLWithPath: self[name]))
        return self[name]
    }

    package func read(_ name: String) throws -> String { try String(contentsOfFile: self[name], encoding: .utf8) }

    package func names() throws -> [String] { try FileManager.default.contentsOfDirectory(atPath: path).sorted() }
}

/// Tests that need an outside program skip where it is missing, except in CI, where they fail.
package enum Outside {
    private static let environment = ProcessInfo.processInfo.environment

    package static func has(_ program: String) -> Bool { environment["CI"] != nil || ChildProcess.find(program) != nil }

    package static func hasFile(_ path: String) -> Bool {
        environment["CI"] != nil || FileManager.default.fileExists(atPath: path)
    }

    /// Used only when the tests run as root.
    package static let mozcUser = environment["IMESIM_MOZC_USER"] ?? "nobody"
}

/// The message that `work` throws; nil if it throws none.
package func errorText(_ work: () throws -> Any) -> String? {
    do {
        _ = try work()
        return nil
    } catch {
        return "\(error)"
    }
}

extension FieldState {
    /// `東京[えｋ]`, with the marked text in brackets.
    package var drawn: String { before + (marked.isEmpty ? "" : "[\(marked)]") + after }

    package init(drawn: String) {
        let parts =
            drawn.split(omittingEmptySubsequences: false) { $0 == "[" || $0 == "]" }.map(String.init) + ["", ""]
        self.init(before: parts[0], marked: parts[1], after: parts[2])
    }
}
