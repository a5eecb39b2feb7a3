import IMECatalog
import IMEComposition
import TestSupport
import Testing

@testable import IMETesting

@MainActor @Suite struct ModelAudits {
    private var harness = Harness()

    init() { harness.quietPeriod = .zero }

    private static let wiredToUpdateSearchResults: Maker = { app in
        let model = SearchModel(search: app.search)
        model.dropsOvertaken = true
        return SearchBox(textDidChange: { model.query = $0 }, rows: { model.results })
    }

    @Test func aSoundModelPassesAndIsRecognised() async throws {
        let audit = try await harness.audit { $0.debounced(200, dropsOvertaken: true).box }
        #expect(audit.faults.isEmpty && audit.behavesLike?.description == "debounce:200")
        #expect(audit.untried == [.enterSubmits, .escapeCloses, .breaksComposition, .keyActs])
        try await harness.check(budgets: ["queries.mean<=10"]) { $0.debounced(200, dropsOvertaken: true).box }
    }

    @Test func updateSearchResultsIsSilentOnUIKitAlone() async throws {
        let failure = try await #require(throws: CheckFailure.self) {
            try await harness.check(Self.wiredToUpdateSearchResults)
        }
        #expect(
            failure.audit.faults == [.silentWhileComposing] && failure.audit.behavesLike?.description == "commit-only")
        #expect(["reported", "Trace ringo", "[りんｇ]", "★りんご"].allSatisfy(failure.description.contains))
        #expect(failure.audit.japaneseDescription.contains("直し方"))
        try await harness.check(allowing: [.silentWhileComposing], Self.wiredToUpdateSearchResults)

        var generic = harness
        generic.platform = .generic
        #expect(try await generic.audit(Self.wiredToUpdateSearchResults).faults.isEmpty)
    }

    @Test(arguments: [("uikit", 0), ("uikit,tap-reaches-should-change=no", 1)])
    func aDelayedReadHearsATapOnlyWhereShouldChangeDoes(platform: String, missed: Int) async throws {
        var harness = harness
        harness.platform = try Platform(platform)
        let tap = Trace.Event(time: 500, field: FieldState(before: "りんご"), key: "Tap")
        harness.corpus = try Corpus([Trace(id: "tap", of: [Trace.Event(time: 0, field: FieldState(marked: "り")), tap])])
        let run = try await harness.run { app in
            let model = SearchModel(search: app.search)
            return SearchBox(
                shouldChange: {
                    Task {
                        try await app.clock.sleep(for: .milliseconds(100))
                        model.query = app.field.text
                    }
                }, rows: { model.results })
        }
        #expect(run.history(of: "tap")?.sent.map(\.time) == Array([100, 600].dropLast(missed)))
    }

    @Test func shouldChangeComesBeforeTheEditAndReturnSubmitsOnlyOutsideAComposition() async throws {
        var harness = harness
        var calls = [String]()
        let fields = [
            (FieldState(marked: "あ"), "a"), (FieldState(before: "あ"), "Enter"), (FieldState(before: "あ"), "Enter"),
        ]
        harness.corpus = try Corpus([Trace(id: "a", of: fields.map { Trace.Event(time: 0, field: $0, key: $1) })])
        _ = try await harness.run { app in
            SearchBox(
                edited: { calls.append("edited \($0.text)") },
                shouldChange: { calls.append("should \(app.field.text)") },
                textDidChange: { calls.append("did \($0)") }, submitted: { calls.append("submitted") }, rows: { [] })
        }
        #expect(calls == ["should ", "edited あ", "should あ", "did あ", "edited あ", "submitted"])
    }

    @Test func showingEveryAnswerIsAStaleAnswer() async throws {
        #expect(try await harness.audit { $0.debounced(100).box }.faults == [.staleAnswer])
    }

    @Test func ignoringTheCommitLosesIt() async throws {
        let audit = try await harness.audit { app in
            let model = app.debounced(0, dropsOvertaken: true)
            var wasComposing = false
            return SearchBox(
                edited: { field in
                    if !wasComposing && !field.isComposing { model.query = field.text }
                    wasComposing = field.isComposing
                }, rows: { model.results })
        }
        #expect(audit.faults.contains(.lostCommit))
    }

    @Test(arguments: [true, false])
    func keysThatEndACompositionMustNotAct(checksMarkedText: Bool) async throws {
        let audit = try await harness.audit { app in
            let model = app.debounced(0, dropsOvertaken: true)
            var isClosed = false
            return SearchBox(
                edited: { model.query = $0.text },
                keyDown: { key in
                    if checksMarkedText && app.field.isComposing { return }
                    if key == "Enter" { app.didSubmit() }
                    if key == "Escape" { isClosed = true }
                }, rows: { isClosed ? ["home"] : model.results })
        }
        #expect(audit.faults == (checksMarkedText ? [] : [.enterSubmits, .escapeCloses]))
    }

    @Test(arguments: [true, false])
    func writingTidiedTextBackBreaksTheComposition(tidies: Bool) async throws {
        let audit = try await harness.audit { app in
            let model = app.debounced(0, dropsOvertaken: true)
            return SearchBox(
                edited: { model.query = $0.text.filter { !tidies || !("ａ"..."ｚ").contains($0) } },
                rows: { model.results },
                text: { model.query })
        }
        #expect(audit.faults == (tidies ? [.breaksComposition] : []))
    }

    @Test func faultsThatNeedACertainMomentAreFoundInModelsToo() async throws {
        func faults(_ edited: @escaping @MainActor (FieldState, SearchModel, SimulatedApp) -> Void) async throws
            -> [ModelAudit.Fault]
        {
            try await harness.audit { app in
                let model = app.debounced(0, dropsOvertaken: true)
                return SearchBox(edited: { edited($0, model, app) }, rows: { model.results })
            }.faults
        }
        let clearsWithoutCancelling = try await faults { field, model, _ in
            if field.text.isEmpty { model.results = [] } else { model.query = field.text }
        }
        #expect(clearsWithoutCancelling == [.staleAnswer])
        let skipsLongTexts = try await faults { field, model, _ in if field.text.count < 5 { model.query = field.text }
        }
        #expect(skipsLongTexts == [.lostCommit])

        let submitsAtCommit = try await harness.audit { app in
            var wasComposing = false
            return SearchBox(
                edited: { field in
                    if wasComposing && !field.isComposing { app.didSubmit() }
                    wasComposing = field.isComposing
                }, rows: { [] })
        }
        #expect(submitsAtCommit.faults == [.enterSubmits])
        let cutsMarkedText = try await harness.audit { _ in
            var text = ""
            return SearchBox(edited: { text = String($0.text.prefix(30)) }, rows: { [] }, text: { text })
        }
        #expect(cutsMarkedText.faults == [.breaksComposition])
    }

    @Test func anAnswerThatWasNeverHeldIsNoPass() async throws {
        let audit = try await Harness(corpus: Harness.sampleCorpus).audit { app in
            SearchModel { text in try await app.request(text) { text.isEmpty ? [] : [text, text + "駅"] } }.box
        }
        #expect(audit.untried.contains(.staleAnswer))
    }

    @Test func aModelThatShowsNothingDoesNotPass() async throws {
        let failure = try await #require(throws: CheckFailure.self) {
            try await harness.check { _ in SearchBox(edited: { _ in }, rows: { [] }) }
        }
        #expect(failure.description.contains("No search ever showed its target"))
    }

    @Test func everyLineComesInBothLanguages() { #expect(ModelWording.gaps.isEmpty) }

    @Test func theSampleHoldsWhatItsKeysType() throws {
        var settings = TypingSettings()
        settings.convert(using: [Catalog(rows: Harness.sampleRows)])
        let typed = try Corpus(Harness.sampleCorpus.map { try $0.keysOnly() }).recordingStates(with: settings)
        #expect(typed.map { $0.events.map(\.field) } == Harness.sampleCorpus.map { $0.events.map(\.field) })
        #expect(Harness.sampleCorpus.allSatisfy { $0.events.last?.field?.text == $0.target })
    }
}
