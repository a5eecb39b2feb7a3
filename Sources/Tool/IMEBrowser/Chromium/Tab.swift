import Foundation
import IMEMatching
import IMEPolicy
import IMESupport

/// A tab in a browser context of its own, so that it shares no storage or cache with any other.
package final class Tab: Sendable {
    /// The document that was asked has gone, or a script in it threw.
    struct ScriptFailure: Error {
        let message: String
        let isDocumentGone: Bool
    }

    private let browser: Browser
    private let context: JSON
    private let session: String
    private let listener = Locked<(@Sendable (String, JSON) -> Void)?>(nil)

    package init(in browser: Browser) throws {
        func ask(_ method: String, _ parameters: JSON) throws -> JSON {
            try Self.reply(to: browser.connection.post(method, parameters), in: browser)
        }
        self.browser = browser
        context = try ask("Target.createBrowserContext", [:])
        let target = try ask(
            "Target.createTarget", context.adding(["url": "about:blank", "width": 1280, "height": 800]))
        let session =
            try ask("Target.attachToTarget", target.adding(["flatten": .bool(true)]))["sessionId"]?.string ?? ""
        self.session = session
        browser.connection.listen(to: session) { [listener, connection = browser.connection] method, parameters in
            if method == "Inspector.targetCrashed" { connection.abandon(session) }
            if method == "Page.javascriptDialogOpening" {
                let leaves = parameters["type"]?.string == "beforeunload"
                connection.post("Page.handleJavaScriptDialog", ["accept": .bool(leaves)], session: session)
            }
            listener.with { $0 }?(method, parameters)
        }
        browser.connection.post("Browser.setDownloadBehavior", context.adding(["behavior": "deny"]))
        try call(all: [("Page.enable", [:]), ("Emulation.setFocusEmulationEnabled", ["enabled": .bool(true)])])
    }

    deinit {
        browser.connection.abandon(session)
        browser.connection.post("Target.disposeBrowserContext", context)
    }

    /// `listener` hears each event on the reading thread, so it may post but never call.
    package func listen(_ listener: @escaping @Sendable (_ method: String, _ parameters: JSON) -> Void) {
        self.listener.with { $0 = listener }
    }

    /// Sends a command without waiting for its reply.
    func post(_ method: String, _ parameters: JSON) { browser.connection.post(method, parameters, session: session) }

    /// A new worker waits for us before it has its globals, so the script runs at a breakpoint just before its own.
    func start(worker: String, runningFirst script: String) {
        let connection = browser.connection
        connection.listen(to: worker) { method, _ in
            guard method == "Debugger.paused" else { return }
            connection.post("Runtime.evaluate", ["expression": .string(script)], session: worker)
            connection.post("Debugger.disable", session: worker)
            connection.abandon(worker)
        }
        connection.post("Debugger.enable", session: worker)
        connection.post(
            "Debugger.setInstrumentationBreakpoint", ["instrumentation": "beforeScriptExecution"], session: worker)
        connection.post("Runtime.runIfWaitingForDebugger", session: worker)
    }

    @discardableResult
    package func call(_ method: String, _ parameters: JSON = [:]) throws -> JSON {
        try call(all: [(method, parameters)])[0]
    }

    /// Sends them all before waiting for any.
    @discardableResult
    func call(all commands: [(method: String, parameters: JSON)]) throws -> [JSON] {
        try commands.map { browser.connection.post($0.method, $0.parameters, session: session) }
            .map { try Self.reply(to: $0, in: browser) }
    }

    /// Returns once the new document has begun to arrive: nil, or else why it did not.
    func navigate(to url: String) throws -> String? {
        do {
            let call = browser.connection.post("Page.navigate", ["url": .string(url)], session: session)
            return try call.reply(within: browser.timeout)["errorText"]?.string
        } catch {
            switch error {
            case .timedOut: return "no answer in \(browser.timeout.plain) ms"
            case .refused(let message): return message
            case .ended: throw Self.death(of: browser)
            }
        }
    }

    /// The value of a JavaScript expression, awaited if it is a promise. `frame` is an execution context.
    @discardableResult
    package func evaluate(_ script: String, frame: Int? = nil, asUser: Bool = false) throws -> JSON {
        let parameters: JSON = [
            "expression": .string(script), "returnByValue": .bool(true), "awaitPromise": .bool(true),
            "contextId": JSON(frame), "userGesture": .bool(asUser),
        ]
        let result = try call("Runtime.evaluate", parameters.withoutNullMembers)
        if let details = result["exceptionDetails"] {
            let description = details["exception"]?["description"]?.string ?? details.text
            throw ScriptFailure(message: description, isDocumentGone: false)
        }
        return result["result"]?["value"] ?? .null
    }

    private static func reply(to call: Connection.Call, in browser: Browser) throws -> JSON {
        do {
            return try call.reply(within: browser.timeout)
        } catch {
            switch error {
            case .ended: throw death(of: browser)
            case .timedOut:
                throw ServiceError(
                    "the page gave no answer for \(browser.timeout.plain) ms; a script in it may be stuck in a loop",
                    settings: ["pageTimeout"])
            case .refused(let message):
                let isGone = ["context", "navigated", "collected", "active page"].contains(where: message.contains)
                throw ScriptFailure(message: message, isDocumentGone: isGone)
            }
        }
    }

    private static func death(of browser: Browser) -> ServiceError {
        ServiceError(
            browser.connection.hasEnded ? "the browser died" : "the page crashed its tab; it may have run out of memory"
        )
    }
}
