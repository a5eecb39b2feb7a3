import Foundation
import Testing

@testable import IMETesting

/// A busy machine may delay anything here, so these hold only what no delay can change.
@MainActor @Suite struct RealTime {
    @Test func tracesRunSideBySideThroughDispatch() async throws {
        var made = 0
        var madeAtFirstCommit = Int?.none
        var harness = Harness()
        harness.quietPeriod = .seconds(3)
        let run = try await harness.run(in: .realTime) { app in
            made += 1
            let model = SearchModel(search: app.search)
            model.dropsOvertaken = true
            var pending: DispatchWorkItem?
            return SearchBox(
                edited: { field in
                    if !field.committedText.isEmpty { madeAtFirstCommit = madeAtFirstCommit ?? made }
                    pending?.cancel()
                    let work = DispatchWorkItem { MainActor.assumeIsolated { model.query = field.text } }
                    DispatchQueue.main.asyncAfter(deadline: .now() + 0.2, execute: work)
                    pending = work
                }, rows: { model.results })
        }
        #expect(madeAtFirstCommit == harness.corpus.count)
        #expect(run.summary[.target].missing == 0 && run.summary.endsStale == 0)
        #expect(run.traces.allSatisfy { $0[.firstResult] ?? 0 >= 280 })
    }

    @Test func aRuntimeWithoutVirtualTimeGetsRealTime() async throws {
        var harness = Harness.brief
        harness.hasVirtualTime = { false }
        // Virtual time would refuse this sleep.
        let run = try await harness.run { app in
            SearchModel(search: app.search) { try await Task.sleep(for: .milliseconds(50)) }.box
        }
        #expect(run.summary[.target].missing == 0)
    }

    @Test func theAppsClockFollowsTheWallClock() async throws {
        let run = try await Harness.brief.run(in: .realTime) { $0.debounced(2000).box }
        let last = try #require(run.history(of: "ringo")?.sent.last)
        let trace = Harness.brief.corpus[0]
        #expect(last.request.text == "りんご" && last.time >= (trace.events.last?.time ?? 0) + 2000)
    }
}
