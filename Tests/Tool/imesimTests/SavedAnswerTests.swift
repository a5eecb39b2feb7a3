import Foundation
import IMEMatching
import TestSupport
import Testing

private func bench(on service: MockService) -> String {
    "imesim bench --policy commit-only --backend '\(service.url)/?q={query}' --backend-names hits.name "
        + "--backend-concurrency 1 --save-answers kept.jsonl"
}

private let oneHit = MockService.Reply(#"{"hits":[{"name":"東京"}]}"#)

@Test func answersOutliveTheServiceAndTheRunResumes() throws {
    let scratch = try Scratch()
    let calls = Locked(0)
    let dying = MockService { _ in calls.add(1) <= 30 ? oneHit : MockService.Reply(status: 500) }
    // What it leaves out is no rows, since the saved answers have shown that the path is right.
    let mended = MockService { _ in MockService.Reply("{}") }
    defer { for service in [dying, mended] { service.stop() } }
    try scratch.write("kept.jsonl", #"{"text":"older","latency_ms":1,"rows":[]}"#)
    let first = try Shell(bench(on: dying), in: scratch)
    #expect(first.status == 3 && first.errors.contains("Kept 30 answers, beside 1 from before"), "\(first.errors)")
    #expect(try Shell(bench(on: mended) + " --answers kept.jsonl", in: scratch).status == 0)
    #expect(Set(dying.requests.prefix(30).map(\.query)).isDisjoint(with: mended.requests.map(\.query)))
    #expect(try Shell("imesim bench --policy commit-only --answers kept.jsonl", in: scratch).status == 0)
}

@Test func answersOutliveCtrlC() throws {
    let scratch = try Scratch()
    let calls = Locked(0)
    let released = DispatchSemaphore(value: 0)
    let service = MockService { _ in
        guard calls.add(1) > 5 else { return oneHit }
        _ = try? scratch.write("stuck", "")
        released.wait()
        return oneHit
    }
    defer { service.stop() }
    defer { released.signal() }
    // Without job control, a shell starts background jobs with Ctrl-C ignored.
    let run = try Shell(
        "set -m; \(bench(on: service)) --backend-timeout 200000 & until [ -e stuck ]; do sleep 0.05; done; kill -INT $!; wait $!",
        in: scratch)
    #expect(run.status == 130)
    #expect(try scratch.read("kept.jsonl").split(separator: "\n").count == 5)
}

@Test func aMisspeltPathSavesNothing() throws {
    let scratch = try Scratch()
    let service = MockService { _ in MockService.Reply(#"{"results":[]}"#) }
    defer { service.stop() }
    let run = try Shell(bench(on: service), in: scratch)
    #expect(run.status == 3 && run.errors.contains("only: results (--backend-names)") && run.output.isEmpty)
    #expect(try scratch.names() == [])
}

@Test func searchTellsNoRowsFromAFailure() throws {
    let service = MockService { MockService.Reply(status: $0.query == "none" ? 204 : 500) }
    defer { service.stop() }
    let backend = "--backend '\(service.url)/?q={query}'"
    #expect(try Shell("imesim search none \(backend)").output == "(no rows)\n")
    let both = try Shell("printf 'none\\nbad\\n' > texts; imesim search --queries texts \(backend)")
    #expect(both.status == 3 && both.output == "none\n(no rows)\nbad\n(failed: HTTP 500)\n")
}
