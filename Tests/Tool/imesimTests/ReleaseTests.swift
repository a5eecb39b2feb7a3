import Foundation
import IMECatalog
import IMEMatching
import IMESupport
import TestSupport
import Testing

/// What each release stored and printed. Fields may be added; none may go or change. Tests/Installation/run builds
/// each release's program.
@Suite(.blocking, .serialized) struct Releases {
    private static let folder = Repository.root + "/Tests/Releases"
    private static let names = (try? FileManager.default.contentsOfDirectory(atPath: folder).sorted()) ?? ["none"]

    @Test(arguments: names)
    func itsFilesGiveTheSameResults(release: String) throws {
        let cases = try TextFile(path: "\(Self.folder)/\(release)/results.jsonl").jsonRecords { $0 }.map(\.record)
        #expect(!cases.isEmpty)
        for stored in cases {
            let command = try stored.requiredText("command")
            let old = try #require(stored["gives"])
            if command.contains("page.html") && !Outside.has("chromium") { try Test.cancel("the rest needs chromium") }
            let words = command.split(separator: " ").map { "'\($0)'" }.joined(separator: " ")
            let run = try Shell("cp '\(Self.folder)/\(release)'/* . && imesim \(words)")
            #expect(
                try run.status == (old["faults"] == nil ? 0 : 1) && run.json().keeping(whatIsIn: old).text == old.text,
                "\(command)")
        }
    }

    @Test(arguments: having("keyed.jsonl"))
    func itsStoredKeysStillFindTheirRows(release: String) throws {
        let rows = try TextFile(path: "\(Self.folder)/\(release)/keyed.jsonl").jsonRecords { $0 }.map(\.record)
        let finds = try #require(JSON(file: TextFile(path: "\(Self.folder)/\(release)/keyed-finds.json")).members)
        for (text, names) in finds {
            let found = rows.filter { row in
                SearchKeys.forText(text).contains { key in
                    row["keys"]?.array?.contains { $0.string?.contains(key) == true } == true
                }
            }
            let wanted = try #require(names.array).map(\.string)
            let lost = Set(wanted).subtracting(found.map { $0["name"]?.string })
            #expect(lost.isEmpty, "\(text)")
        }
    }

    @Test(.enabled(if: Outside.has("node"), "needs node"), arguments: having("app.mjs"))
    func itsJavaScriptProgramPrintsTheSame(release: String) throws {
        let run = try Shell(
            "cp '\(Self.folder)/\(release)'/app* . && imesim ship --out web >&2 && node app.mjs | diff app-js.txt -")
        #expect(run.status == 0, "\(run.output)\(run.errors)")
    }

    private static func having(_ file: String) -> [String] {
        names.filter { FileManager.default.fileExists(atPath: "\(folder)/\($0)/\(file)") }
    }

    @Test(arguments: names)
    func itsFlagsAreStillOffered(release: String) throws {
        let commands = try #require(JSON(file: TextFile(path: "\(Self.folder)/\(release)/flags.json")).members)
        for (command, flags) in commands {
            let offered = Set(try Shell("imesim \(command) --help").output.split { !$0.isLetter && $0 != "-" })
            #expect(flags.array?.compactMap(\.string).filter { !offered.contains($0[...]) } == [], "\(command)")
        }
    }
}

extension JSON {
    fileprivate func keeping(whatIsIn old: JSON) -> JSON {
        if let members, let wanted = old.members {
            return .object(
                wanted.compactMap { key, value in
                    members.first { $0.key == key }.map { (key, $0.value.keeping(whatIsIn: value)) }
                })
        }
        guard let array, let wanted = old.array, array.count == wanted.count else { return self }
        return .array(zip(array, wanted).map { $0.keeping(whatIsIn: $1) })
    }
}
