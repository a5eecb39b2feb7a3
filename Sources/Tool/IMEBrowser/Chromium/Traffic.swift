import Foundation
import IMEMatching
import IMESupport

/// Answers a tab's events during one visit: it lets requests through or stops them, and sets up workers.
final class Traffic: Sendable {
    private struct State {
        var isSealed = false
        var loading: Set<String> = []
        var codeRequests = 0
        var frames: [Int] = []
        var documents = 0
    }

    private let state = Locked(State())
    private let access: Access
    private let workerScript: String

    init(access: Access, workerScript: String) {
        self.access = access
        self.workerScript = workerScript
    }

    /// How many scripts, styles and documents were asked for.
    var codeRequests: Int { state.with { $0.codeRequests } }
    /// The execution contexts reported since `Runtime.enable`.
    var frames: [Int] { state.with { $0.frames } }
    /// How many documents the tab has held.
    var documents: Int { state.with { $0.documents } }

    /// Returns whether any was on its way.
    func awaitCode(for milliseconds: Double) -> Bool {
        guard state.with({ !$0.loading.isEmpty }) else { return false }
        let deadline = Date(timeIntervalSinceNow: milliseconds / 1000)
        while state.with({ !$0.loading.isEmpty }) && Date() < deadline { Thread.sleep(forTimeInterval: 0.001) }
        if Date() >= deadline { state.with { $0.loading = [] } }
        return true
    }

    func seal(_ tab: Tab) throws {
        state.with { $0.isSealed = true }
        try tab.call(all: [
            ("Fetch.enable", Self.intercepting("*")), ("Network.enable", [:]),
            ("Network.setBypassServiceWorker", ["bypass": .bool(true)]),
        ])
    }

    static func intercepting(_ pattern: String) -> JSON { ["patterns": .array([["urlPattern": .string(pattern)]])] }

    func handle(_ method: String, _ parameters: JSON, in tab: Tab) {
        let request = parameters["requestId"]?.string ?? ""
        if method == "Network.requestWillBeSent" {
            // A worker's own script has no loader, and its end is reported to the worker.
            let isCode = ["Script", "Stylesheet", "Document"].contains(parameters["type"]?.string)
            guard isCode, parameters["loaderId"]?.string != "" else { return }
            state.with { state in
                state.loading.insert(request)
                state.codeRequests += 1
            }
        } else if method == "Network.loadingFinished" || method == "Network.loadingFailed" {
            state.with { _ = $0.loading.remove(request) }
        } else if method == "Fetch.requestPaused" {
            resume(parameters, in: tab)
        } else if method == "Page.frameNavigated", parameters["frame"]?["parentId"] == nil {
            state.with { $0.documents += 1 }
        } else if method == "Runtime.executionContextCreated", let id = parameters["context"]?["id"]?.number {
            state.with { $0.frames.append(Int(id)) }
        } else if method == "Target.attachedToTarget", let worker = parameters["sessionId"]?.string {
            tab.start(worker: worker, runningFirst: workerScript)
        }
    }

    private func resume(_ paused: JSON, in tab: Tab) {
        let id: JSON = ["requestId": paused["requestId"] ?? .null]
        guard !state.with({ $0.isSealed }) else {
            // Any other reason would put an error page in the place of a stopped navigation.
            return tab.post("Fetch.failRequest", id.adding(["errorReason": "Aborted"]))
        }
        let own = (paused["request"]?["headers"]?.members ?? []).map { (name: $0.key, value: $0.value.string ?? "") }
        let kept = own.filter { header in !access.headers.contains { $0.name.lowercased() == header.name.lowercased() }
        }
        let headers = (kept + access.headers).map { ["name": .string($0.name), "value": .string($0.value)] as JSON }
        tab.post("Fetch.continueRequest", id.adding(["headers": .array(headers)]))
    }
}
