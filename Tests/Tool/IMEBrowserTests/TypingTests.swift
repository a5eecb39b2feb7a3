import Foundation
import IMEAudit
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

@testable import IMEBrowser

private let logging = """
    <script>
    const seen = [];
    for (const type of "keydown keyup compositionstart compositionupdate compositionend beforeinput input paste".split(" "))
      q.addEventListener(type, ({key, code, keyCode, isComposing, inputType, data}) =>
        seen.push({type, key, code, keyCode, isComposing, inputType, data, value: q.value}));
    </script>
    """

private func lines(_ events: [JSON], _ keys: [String]) -> [String] {
    events.map { event in keys.compactMap { event[$0]?.scalarText }.joined(separator: " ") }
}

extension InChromium {
    @Test func theEventsAreThoseOfRealMozc() throws {
        let fixture = try Fixture(Fixture.box + logging)
        let paths = try [Repository.corpora("browsers/logs"), Repository.root + "/Tests/Tool/IMEBrowserTests/MozcLogs"]
            .flatMap { folder in
                try FileManager.default.contentsOfDirectory(atPath: folder).filter { $0.hasPrefix("chromium") }.map {
                    "\(folder)/\($0)"
                }
            }
        #expect(paths.count >= 17)
        for path in paths {
            let file = try TextFile(path: path)
            let trace = try Corpus(importing: [file], origin: .script, target: nil).traces[0]
            let typed = try fixture.site.visit { page in
                for step in Probe(typing: try TracePlayer(settings: TypingSettings()).moments(of: trace)).steps {
                    try page.type(step.field, key: step.key.isEmpty ? "Blur" : step.key)
                }
                return try page.evaluate("seen").array ?? []
            }
            // An arrow or an Enter outside a composition is no edit, so no imported trace has it.
            let real = try file.lines().map { try JSON(parsing: file.text(of: $0)) }.filter { event in
                let isNoEdit =
                    [13, 37, 39].contains(event["keyCode"]?.number) || event["inputType"]?.string == "insertLineBreak"
                return !isNoEdit || event["isComposing"]?.bool == true
            }
            let keys = ["type", "key", "code", "keyCode", "isComposing", "inputType", "data", "value"]
            #expect(lines(typed, keys) == lines(real, keys), "\(path)")
        }
    }

    @Test func theConfirmingEnterComesInEachPlatformsOrder() throws {
        let fixture = try Fixture(Fixture.box + logging)
        let wanted: [KeyOrder: [String]] = [
            .linux: ["keydown Process 229 true", "compositionend"],
            .macos: ["keydown Enter 229 true", "compositionend", "keyup Enter 13 false"],
            .safari: ["compositionend", "keydown Enter 229 false", "keyup Enter 13 false"],
        ]
        for (order, events) in wanted {
            let seen = try fixture.site.visit { page in
                try page.type(FieldState(marked: "か"), key: nil)
                try page.type(FieldState(before: "か"), key: "Enter", order: order)
                return try page.evaluate("seen.filter(event => /key|end/.test(event.type))").array ?? []
            }
            #expect(lines(seen, ["type", "key", "keyCode", "isComposing"]) == events)
        }
    }

    @Test func aPasteAndAndroidsTakingUpOfAWordLookAsTheyShould() throws {
        let fixture = try Fixture(Fixture.box + logging)
        let seen = try fixture.site.visit { page in
            try page.paste("red app")
            try page.type(FieldState(before: "red ", marked: "appl"), key: "Tap")
            return try page.evaluate("seen.filter(event => /paste|^input|down/.test(event.type))").array ?? []
        }
        #expect(
            lines(seen, ["type", "key", "inputType", "value"]) == [
                "keydown Control ", "paste ", "input insertFromPaste red app", "keydown Unidentified red app",
                "input insertCompositionText red appl",
            ])
    }

    @Test(arguments: [#"<input id="q">"#, #"<textarea id="q"></textarea>"#, #"<div id="q" contenteditable></div>"#])
    func theFieldReachesAnyStateFromAnyOther(field: String) throws {
        var random = SeededRandom(seed: 7, stream: 1)
        let fixture = try Fixture(field)
        let pieces = ["", "", "a", "aa", "か", "かか", "🍎", "東京a"]
        try fixture.site.visit { page in
            var state = FieldState()
            for _ in 0..<120 {
                let previous = state
                state = FieldState(
                    before: random.pick([state.before, state.before + state.marked, random.pick(pieces)]),
                    marked: random.pick(["", random.pick(pieces)]),
                    after: random.pick([state.after, state.after, random.pick(pieces)]))
                let key = random.pick(["a", "Backspace", "Delete", "Tap", "Space", nil])
                guard state.text != previous.text || state.isComposing || previous.isComposing else { continue }
                try page.type(state, key: key)
                try #require(
                    try page.fieldText() == state.text, "\(previous.drawn) to \(state.drawn) by \(key ?? "no key")")
            }
        }
    }

    @Test func aPageThatRewritesTheFieldIsNoticed() throws {
        let fixture = try Fixture(
            Fixture.box + #"<script>q.oninput = () => q.value = q.value.normalize("NFKC")</script>"#)
        #expect(try fixture.replay(Search.usual[0].moments).texts.first == "r")
    }
}
