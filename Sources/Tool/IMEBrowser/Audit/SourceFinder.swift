import Foundation
import IMEAudit
import IMEMeasurement
import IMESupport

/// Turns JavaScript stacks into lines of the page's own code. A line that cannot be had is left out: it is a
/// convenience, and no reason to fail an audit.
struct SourceFinder {
    private let tab: Tab

    /// A fault is never in these, although they are on the stack.
    private static let frameworks: Set = [
        "jquery", "react", "react-dom", "react-dom_client", "react-dom-client", "vue", "preact", "zone", "polyfills",
    ]
    private static let longestExcerpt = 140

    /// Make it before the page is sealed: the browser fetches all the sources when it is first asked for one.
    init(tab: Tab) {
        self.tab = tab
        _ = tab.scripts.first.map(tab.content)
    }

    /// `report` comes from `Blame` in blame.js.
    func lines(blamedIn report: JSON) -> [SourceLine.Role: SourceLine] {
        var lines: [SourceLine.Role: SourceLine] = [:]
        for entry in report.array ?? [] {
            guard let role = entry["role"]?.string.flatMap(SourceLine.Role.init) else { continue }
            lines[role] =
                entry["handler"]?.string.flatMap(line(holding:))
                ?? line(in: entry["stacks"]?.array?.compactMap(\.string) ?? [])
        }
        return lines
    }

    /// The innermost frame that is the page's own, in the first stack that has one.
    func line(in stacks: [String]) -> SourceLine? {
        for frame in stacks.flatMap({ $0.split(separator: "\n") }) {
            guard let match = frame.firstMatch(of: #/((?:https?|file):\/\/[^\s)]+):(\d+):(\d+)\)?$/#),
                let line = Int(match.2), let column = Int(match.3), !Self.isFramework(match.1)
            else { continue }
            let text = tab.scripts.first { $0.url == match.1 }.flatMap(tab.content)
            return place(String(match.1), line: line, column: column, in: text)
        }
        return nil
    }

    private func line(holding code: String) -> SourceLine? {
        for script in tab.scripts where !Self.isFramework(script.url) {
            guard let text = tab.content(of: script), let found = text.range(of: code, options: .literal) else {
                continue
            }
            let before = text[..<found.lowerBound].utf16.split(separator: 0x0A, omittingEmptySubsequences: false)
            return place(script.url, line: before.count, column: (before.last?.count ?? 0) + 1, in: text)
        }
        return nil
    }

    private func place(_ url: String, line: Int, column: Int, in text: String?) -> SourceLine {
        let lines = text?.utf16.split(separator: 0x0A, omittingEmptySubsequences: false)
        let code = lines?.dropFirst(line - 1).first.map { units in
            // Secrets go first, since cutting could leave half of one.
            let whole = Array(Secrets.current.with { $0.hide(in: String(decoding: units, as: UTF16.self)) }.utf16)
            let start = max(0, min(column - Self.longestExcerpt / 2, whole.count - Self.longestExcerpt))
            let excerpt = String(decoding: whole[start...].prefix(Self.longestExcerpt), as: UTF16.self)
            return (start > 0 ? "…" : "") + excerpt.trimmingCharacters(in: .whitespacesAndNewlines)
                + (start + Self.longestExcerpt < whole.count ? "…" : "")
        }
        return SourceLine(file: String(url.prefix { $0 != "?" }), line: line, column: column, code: code)
    }

    /// `jquery-3.7.1.min.js` is jQuery, and `jquery.dataTables.js` is not.
    private static func isFramework(_ url: some StringProtocol) -> Bool {
        let builds: Set = ["js", "min", "slim", "production", "development", "prod", "global", "runtime", "esm", "umd"]
        let file = String(url.prefix { $0 != "?" }.split(separator: "/").last ?? "").lowercased()
        let words = file.replacing(#/-\d[\d.]*/#, with: ".").split(separator: ".").map(String.init)
        return frameworks.contains(words.filter { !builds.contains($0) }.joined(separator: "."))
    }
}
