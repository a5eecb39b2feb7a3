import Foundation
import IMEAudit
import IMEMeasurement
import IMESupport

/// A probe, played so that its code could be followed.
struct WatchedVisit: Sendable {
    let picture: String
    let scripts: [PageScript]
    /// Where the page's code stood when it did each kind of thing, after the last key.
    let actStacks: [String]
    let searchStacks: [String]
    /// The same for writes to the field while text was marked, at any time.
    let writeStacks: [String]
}

/// Finds the line of a page's code that a fault comes from. Where it cannot be sure, it gives none: a wrong line sends
/// a developer the wrong way.
struct SourceFinder {
    private struct Place {
        let script: PageScript
        let offset: Int
    }

    let shown: WatchedVisit
    let control: WatchedVisit?
    /// Takes `[map's URL, line, column]` for each place, and gives what Injected/source-maps.js makes of them.
    let readMaps: ([JSON]) throws -> [JSON]

    private static let longestExcerpt = 140
    /// A longer line is a minified bundle's, in which a framework's code cannot be told from the app's.
    private static let longestWrittenLine = 500

    func line(for fault: Fault) throws -> SourceLine? {
        switch fault.kind.check.blame {
        case .write: return try ownLine(in: shown.writeStacks, outermost: false)
        case .search: return try ownLine(in: shown.searchStacks, outermost: false)
        case .branchOnComposition: return try test(matching: "(?i)compos(ing|ition)")
        case .branchOnKey:
            let pattern = PageKey.named(fault.probe.steps.last?.key ?? "").patternInCode
            return try test(matching: pattern) ?? ownLine(in: shown.actStacks, outermost: true)
        }
    }

    /// Several listeners may test for a key. The one to blame is the one that then acted.
    private func test(matching pattern: String) throws -> SourceLine? {
        let pattern = try NSRegularExpression(pattern: pattern)
        let frames = shown.actStacks.flatMap(places)
        let tests = shown.scripts.flatMap { script in
            script.tests(matching: pattern, partingFrom: control?.scripts.first(where: script.isSame)).map {
                offset, function in
                (
                    place: Place(script: script, offset: offset),
                    acted: frames.contains { $0.script.isSame(as: script) && function.contains($0.offset) }
                )
            }
        }
        let own = zip(tests, try lines(at: tests.map(\.place))).filter { !Library.isFramework($1.line.file) }
        let acting = own.filter(\.0.acted)
        let likeliest = (acting.isEmpty ? own : acting).map(\.1.line)
        let apps = likeliest.filter { $0.library == nil }
        return [likeliest, apps].first { Set($0.map { "\($0.file):\($0.line)" }).count == 1 }?.first
    }

    /// The innermost frame that is no framework's, or the outermost one, which is the listener past the dispatcher.
    private func ownLine(in stacks: [String], outermost: Bool) throws -> SourceLine? {
        for stack in stacks.withoutRepeats.prefix(3) {
            let own = try lines(at: places(in: stack)).filter { !Library.isFramework($0.line.file) }
            if let found = outermost ? own.last : own.first { return found.isReadable ? found.line : nil }
        }
        return nil
    }

    private func places(in stack: String) -> [Place] {
        stack.split(separator: "\n").compactMap { frame in
            guard let match = frame.firstMatch(of: #/((?:https?|file):\/\/[^\s)]+):(\d+):(\d+)\)?$/#),
                let line = Int(match.2), let column = Int(match.3)
            else { return nil }
            return shown.scripts.lazy.filter { $0.url == match.1 }.compactMap { script in
                script.offset(line: line, column: column).map { Place(script: script, offset: $0) }
            }.first
        }
    }

    /// Each place as it was written, where a source map says so, and otherwise as it is served.
    private func lines(at places: [Place]) throws -> [(line: SourceLine, isReadable: Bool)] {
        let wanted = places.map { place -> JSON in
            guard let map = place.script.sourceMap else { return .null }
            let (line, column) = place.script.position(of: place.offset)
            return .array([.string(place.script.url), .string(map), JSON(line - place.script.firstLine), JSON(column)])
        }
        let originals = wanted.contains { $0.array != nil } ? try readMaps(wanted) : wanted
        return zip(places, originals).map { place, original in
            if let file = original["file"]?.string {
                let position = (Int(original["line"]?.number ?? 1), Int(original["column"]?.number ?? 1))
                return (Self.line(in: file, at: position, code: original["code"]?.string, codeColumn: position.1), true)
            }
            let range = place.script.line(around: place.offset)
            let line = Self.line(
                in: place.script.url, at: place.script.position(of: place.offset), code: place.script.text(in: range),
                codeColumn: place.offset - range.lowerBound)
            return (line, range.count <= Self.longestWrittenLine)
        }
    }

    private static func line(in file: String, at position: (line: Int, column: Int), code: String?, codeColumn: Int)
        -> SourceLine
    {
        let excerpt = code.map { code in
            // Secrets go first, since cutting could leave half of one.
            let whole = Array(Secrets.current.with { $0.hide(in: code) }.utf16)
            let start = max(0, min(codeColumn - longestExcerpt / 2, whole.count - longestExcerpt))
            let kept = String(decoding: whole[start...].prefix(longestExcerpt), as: UTF16.self)
            return (start > 0 ? "…" : "") + kept.trimmingCharacters(in: .whitespacesAndNewlines)
                + (start + longestExcerpt < whole.count ? "…" : "")
        }
        var line = SourceLine(
            file: String(file.prefix { $0 != "?" }), line: position.line, column: position.column, code: excerpt)
        line.library = Library.name(in: file)
        return line
    }
}

extension PageKey {
    /// Matches the ways in which code names this key: `"Escape"`, `onEsc`, `KEY_ESC`, `27`.
    fileprivate var patternInCode: String {
        let short = code.replacingOccurrences(of: "Arrow", with: "").replacingOccurrences(of: "Escape", with: "Esc")
        let names =
            [code, short == "Esc" ? short : code].map { "\($0)(?![a-z])" }
            + [code, short].flatMap { [$0.uppercased(), $0.lowercased()] }.map { "(?<![A-Za-z])\($0)(?![A-Za-z])" }
        return (names + [#"\b\#(keyCode)\b"#] + (key == " " ? [#"["'] ["']"#] : [])).joined(separator: "|")
    }
}
