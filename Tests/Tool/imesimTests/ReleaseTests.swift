import Foundation
import IMECatalog
import IMESupport
import TestSupport
import Testing

/// What each release stored and printed. Fields may be added; none may go or change. Tests/Installation/run builds
/// each release's program.
@Suite(.serialized) struct Releases {
    private static let folder = Repository.root + "/Tests/Releases"
    private static let names = (try? FileManager.default.contentsOfDirectory(atPath: folder).sorted()) ?? ["none"]

    @Test(arguments: names)
    func itsFilesGiveTheSameResults(release: String) throws {
        let cases = try TextFile(path: "\(Self.folder)/\(release)/results.jsonl").jsonRecords { $0 }.map(\.record)
        #expect(!cases.isEmpty)
        for stored in cases {
            let command = try stored.requiredText("command")
            let old = try #require(stored["gives"])
            let words = command.split(separator: " ").map { "'\($0)'" }.joined(separator: " ")
            let run = try Shell("cp '\(Self.folder)/\(release)'/* . && imesim \(words)")
            #expect(try run.status == 0 && run.json().keeping(whatIsIn: old).text == old.text, "\(command)")
        }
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
