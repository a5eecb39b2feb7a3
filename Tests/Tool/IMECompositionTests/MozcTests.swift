import Foundation
import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem
import TestSupport
import Testing

@testable import IMEComposition

/// Each line is a script, a tab, and the field after every key as Mozc 2.28 shows it.
private func scenarios() throws -> [(script: String, fields: [String])] {
    try ["letters", "editing", "forms"].flatMap { name in
        let file = try TextFile(path: "\(Repository.root)/Tests/Tool/IMECompositionTests/Scenarios/\(name).tsv")
        return try file.lines().map { line in
            let cells = file.text(of: line).components(separatedBy: "\t")
            return (cells[0], Array(cells.dropFirst()))
        }
    }
}

@Test func theComposerFollowsTheScenarios() throws {
    for (script, expected) in try scenarios() { #expect(try fields(typing: script) == expected, "\(script)") }
}

/// Scripts that involve no dictionary, of six kinds in turn: stray keys, edits, F-keys, Shift, and two mixtures.
private func randomScripts(count: Int, seed: UInt64) -> [String] {
    var random = SeededRandom(seed: seed)
    let syllables =
        "a i u e o ka ki ku shi si ta chi tsu na ni nn n ha fu ma ya yo ra wa ga ji kya sha cho tte kka ssu nya - xtu fa vu"
        .split(separator: " ")
    let characters = Array(
        String(repeating: "abcdefghijklmnopqrstuvwxyzaiueon", count: 3) + "0123456789-,./[]'!?#~;:@()")
    let edits = ["Backspace", "Backspace", "Delete", "ArrowLeft", "ArrowLeft", "ArrowRight", "Home", "End"]
    let forms = ["F6", "F7", "F8", "F9", "F10"]
    return (0..<count).map { index in
        let kind = index % 6
        let isStray = kind == 0 || kind == 4 || (kind == 5 && random.chance(0.5))
        let text = (0..<2 + random.below(9)).map { _ in
            isStray ? String(random.pick(characters)) : String(random.pick(syllables))
        }.joined()
        let named = [
            [], edits, forms + ["Enter", "Escape", "Backspace"], forms + ["Enter"], edits, edits + forms + ["Escape"],
        ][kind]
        return text.map { character in
            var keys = (kind == 3 || kind == 5) && random.chance(0.2) ? character.uppercased() : String(character)
            while !named.isEmpty && random.chance(0.2) { keys += "{\(random.pick(named))}" }
            return keys
        }.joined()
    }
}

@Suite(.blocking, .enabled(if: Outside.has("mozc_emacs_helper"), "needs emacs-mozc-bin and mozc-server"), .serialized)
struct RealMozc {
    private func mozc(_ adjust: (inout TypingSettings) -> Void = { _ in }) throws -> TypingField {
        var settings = TypingSettings()
        settings.engine = .mozc
        settings.mozcUser = Outside.mozcUser
        adjust(&settings)
        return try TypingField(settings)
    }

    /// `IMESIM_MOZC_SCRIPTS` sets how many, and `IMESIM_MOZC_SEED` which.
    @Test func theComposerAgreesOnRandomScripts() throws {
        let environment = ProcessInfo.processInfo.environment
        let count = environment["IMESIM_MOZC_SCRIPTS"].flatMap(Int.init) ?? 1000
        let seed = environment["IMESIM_MOZC_SEED"].flatMap(UInt64.init) ?? 1000
        let real = try mozc()
        let ours = try TypingField(TypingSettings())
        let differing = try randomScripts(count: count, seed: seed).filter {
            try fields(typing: $0, into: real) != fields(typing: $0, into: ours)
        }
        print(
            "\(count - differing.count) of \(count) scripts agree with Mozc. Differing: \(differing.sorted { $0.count < $1.count }.prefix(30))"
        )
        #expect(differing.count * 200 <= count)
    }

    @Test func theScenariosAreMozcs() throws {
        let real = try mozc()
        for (script, expected) in try scenarios() {
            #expect(try fields(typing: script, into: real) == expected, "\(script)")
        }
    }

    @Test func itGivesItsOwnCandidatesAndLearnsNothing() throws {
        let real = try mozc()
        #expect(
            try fields(typing: "kikai{Space}{Space}{Enter}", into: real).suffix(3)
                == fields(typing: "kikai{Space}{Space}{Enter}", into: real).suffix(3))
        #expect(try fields(typing: "suizokukann{Space}", into: real).last == "[水族館]")
        #expect(try fields(typing: "suizokuk{Tap}", into: real).last == "水族館")
    }

    @Test func itTakesFlicksAndARomajiTable() throws {
        #expect(
            try fields(typing: "か{Modifier}つ{Modifier}こう{Space}", into: mozc { $0.keyboard = .flick }).last == "[学校]")
        let table = try RomajiTable(rules: [.init("kz", "かん"), .init(";", "っ")])
        #expect(try fields(typing: "kz;", into: mozc { $0.table = table }).last == "[かんっ]")
    }
}

@Test(arguments: [("echo '()'; exec sleep 600", "gave no answer", 0.2), ("exit 1", "stopped", 60)])
func aHelperThatHangsOrDiesIsAServiceError(script: String, cause: String, patience: Double) {
    let error = #expect(throws: ServiceError.self) {
        try Mozc(helper: ChildProcess(["/bin/sh", "-c", script]), patience: patience)
    }
    #expect(error?.description.contains(cause) == true)
}
