import Foundation
import IMETesting
import TestSupport
import Testing

private struct Outage: Error {}

@MainActor @Suite struct UnmeasurableModels {
    private func error(
        from harness: Harness = .brief, in time: Harness.Time = .virtualTime, _ make: @escaping Maker
    ) async throws -> HarnessError {
        try await #require(throws: HarnessError.self) { try await harness.run(in: time, make) }
    }

    @Test func taskSleepIsNamed() async throws {
        let error = try await error {
            SearchModel(search: $0.search) { try await Task.sleep(for: .milliseconds(200)) }.box
        }
        #expect(error.kind == .wallClock && error.description.contains("Task.sleep"))
        #expect(error.description.contains("Trace ringo"))
    }

    @Test func aDispatchTimerIsCaughtThoughCommitsSearchAtOnce() async throws {
        let error = try await error { app in
            let model = SearchModel(search: app.search)
            return SearchBox(
                shouldChange: {
                    DispatchQueue.main.asyncAfter(deadline: .now() + 0.1) { [weak model] in
                        model?.query = app.field.text
                    }
                }, textDidChange: { model.query = $0 }, rows: { model.results })
        }
        #expect(error.kind == .wallClock && error.description.contains("Dispatch"))
    }

    @Test func rowsHandedOverByDispatchAreCaught() async throws {
        let error = try await error { app in
            let model = SearchModel(search: app.search)
            return SearchBox(
                edited: { field in
                    Task {
                        let rows = try await app.search(field.text)
                        DispatchQueue.main.async { model.results = rows }
                    }
                }, rows: { model.results })
        }
        #expect(error.kind == .wallClock && error.description.contains("changed its rows"))
    }

    @Test func aBlockingSleepIsCaught() async throws {
        let error = try await error { app in
            let model = SearchModel(search: app.search)
            return SearchBox(textDidChange: { model.query = String(usleep(30_000)) + $0 }, rows: { model.results })
        }
        #expect(error.kind == .wallClock && error.description.contains("blocks"))
    }

    @Test func aTimerThatRepeatsNeverSettles() async throws {
        let error = try await error { app in
            Task {
                while true {
                    try? await app.clock.sleep(for: .seconds(1))
                    _ = try? await app.search("り")
                }
            }
            return SearchModel(search: app.search).box
        }
        #expect(error.kind == .neverSettles && error.description.contains("timer that repeats"))
        #expect(error.description.split(separator: "\n").count < 200)
    }

    @Test func aLoopThatOnlyYieldsNeverSettles() async throws {
        let error = try await error { SearchModel(search: $0.search) { while true { await Task.yield() } }.box }
        #expect(error.kind == .neverSettles && error.description.contains("no time passes"))
    }

    @Test func aContinuationThatIsNeverResumedNeverSettles() async throws {
        let error = try await error { SearchModel(search: $0.search) { await withUnsafeContinuation { _ in } }.box }
        #expect(error.kind == .neverSettles && error.description.contains("never resumed"))
    }

    @Test(arguments: [Harness.Time.virtualTime, .realTime])
    func aBackendThatNeverAnswersIsNamed(time: Harness.Time) async throws {
        var harness = Harness(corpus: Harness.brief.corpus) { _ in
            try await Task.sleep(for: .seconds(3600))
            return []
        }
        harness.timeout = .seconds(1)
        harness.quietPeriod = .milliseconds(100)
        let error = try await error(from: harness, in: time) { SearchModel(search: $0.search).box }
        #expect(error.kind == .neverSettles)
    }

    @Test func aModelThatPollsOnTheWallClockNeverSettles() async throws {
        var harness = Harness.brief
        harness.timeout = .milliseconds(200)
        let error = try await error(from: harness, in: .realTime) { app in
            Task { while true { _ = try await app.search("り") } }
            return SearchModel(search: app.search).box
        }
        #expect(error.kind == .neverSettles && error.description.contains("still searching"))
    }

    @Test(arguments: [Harness.Time.virtualTime, .realTime])
    func whatThrowsIsNamed(time: Harness.Time) async throws {
        let failing = Harness(corpus: Harness.brief.corpus) { if $0 == "り" { throw Outage() } else { [] } }
        let errors = [
            try await error(in: time) { _ in throw Outage() },
            try await error(in: time) { _ in SearchBox(edited: { _ in throw Outage() }, rows: { [] }) },
            try await error(from: failing, in: time) { SearchModel(search: $0.search).box },
        ]
        #expect(errors.allSatisfy { $0.kind == .threw && $0.underlyingError is Outage })
        #expect(
            zip(errors, ["making the model", "callback", "search for 'り'"]).allSatisfy { $0.description.contains($1) })
    }

    @Test(arguments: [Harness.Time.virtualTime, .realTime])
    func aSearchCanBeMadeToThrow(time: Harness.Time) async throws {
        var harness = Harness.brief
        harness.failures = ["り": Outage()]
        var failed: Set<String> = []
        let run = try await harness.run(in: time) { app in
            SearchModel(search: { text in
                do { return try await app.search(text) } catch let error as Outage {
                    await MainActor.run { _ = failed.insert(text) }
                    throw error
                }
            }).box
        }
        #expect(failed == ["り"])
        #expect(run.summary[.target].missing == 0)
    }

    @Test func aBoxWithoutCallbacksIsRefused() async throws {
        #expect(try await error { _ in SearchBox(rows: { [] }) }.kind == .unusable)
    }

    @Test func bareKeysGetTheCommandThatTypesThem() async throws {
        let path = Repository.corpora("default/corpus.jsonl")
        let error = try await #require(throws: InputError.self) {
            try await Harness(corpusFile: path).run { SearchModel(search: $0.search).box }
        }
        #expect(error.description.hasPrefix("\(path):1:") && error.description.contains("imesim compose --corpus"))
    }
}
