import Foundation
import IMECore
import IMEJSON
import IMEProcess

/// A headless Chromium, driven over the DevTools protocol on a pipe. No host name resolves in it.
package final class Chromium {
    private let process: ChildProcess
    private let files: Scratch
    private var session: String?
    private var lastID = 0
    /// Everything that it reported unasked.
    package private(set) var events: [JSON] = []

    package init() throws {
        files = try Scratch()
        let flags =
            "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run --disable-background-networking "
            + "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' --remote-debugging-pipe"
        process = try ChildProcess(
            ["/bin/sh", "-c", #"exec chromium \#(flags) --user-data-dir="$1" 3<&0 4>&1 >&2"#, "sh", files["profile"]],
            scratchFolder: files.path)
        let target = try call("Target.createTarget", ["url": "about:blank"])["targetId"] ?? .null
        session = try call("Target.attachToTarget", ["targetId": target, "flatten": .bool(true)])["sessionId"]?.string
        for domain in ["Page", "Runtime", "Network"] { try call("\(domain).enable") }
        try call("Emulation.setFocusEmulationEnabled", ["enabled": .bool(true)])
    }

    @discardableResult
    package func call(_ method: String, _ parameters: JSON = [:]) throws -> JSON {
        lastID += 1
        let message: JSON = [
            "id": JSON(lastID), "method": .string(method), "params": parameters, "sessionId": JSON(session),
        ]
        let reply = try receive(after: Array(message.withoutNullMembers.text.utf8) + [0]) {
            $0["id"]?.number == Double(lastID)
        }
        guard let result = reply["result"] else { throw ServiceError("\(method): \(reply.text)") }
        return result
    }

    package func open(html: String) throws { try open(path: files.write("page.html", html)) }

    package func open(path: String) throws { try load("Page.navigate", ["url": .string("file://" + path)]) }

    package func reload() throws { try load("Page.reload", [:]) }

    /// The value of a JavaScript expression, awaited if it is a promise.
    @discardableResult
    package func evaluate(_ script: String) throws -> JSON {
        let options: JSON = ["returnByValue": .bool(true), "awaitPromise": .bool(true), "userGesture": .bool(true)]
        let result = try call("Runtime.evaluate", options.adding(["expression": .string(script)]))
        if let exception = result["exceptionDetails"] { throw ServiceError(exception.text) }
        return result["result"]?["value"] ?? .null
    }

    package func compose(_ marked: String) throws {
        let end = JSON(marked.utf16.count)
        try call("Input.imeSetComposition", ["text": .string(marked), "selectionStart": end, "selectionEnd": end])
    }

    package func commit(_ text: String) throws { try call("Input.insertText", ["text": .string(text)]) }

    package func emulatePhone() throws {
        try call(
            "Emulation.setDeviceMetricsOverride",
            ["width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": .bool(true)])
    }

    package var scriptErrors: [String] { events(named: "Runtime.exceptionThrown").map(\.text) }

    /// What the pages tried to fetch from anywhere but themselves.
    package var networkRequests: [String] {
        events(named: "Network.requestWillBeSent").compactMap { $0["params"]?["request"]?["url"]?.string }
            .filter { url in !["file:", "data:", "blob:"].contains(where: url.hasPrefix) }
    }

    private func events(named name: String) -> [JSON] { events.filter { $0["method"]?.string == name } }

    private func load(_ method: String, _ parameters: JSON) throws {
        let loads = events(named: "Page.loadEventFired").count
        try call(method, parameters)
        guard events(named: "Page.loadEventFired").count == loads else { return }
        events.append(try receive(after: []) { $0["method"]?.string == "Page.loadEventFired" })
    }

    private func receive(after message: [UInt8], until isWanted: (JSON) -> Bool) throws -> JSON {
        var unsent = message
        while true {
            let json = try JSON(parsing: process.exchange(unsent, until: 0, seconds: 120)[...])
            if isWanted(json) { return json }
            events.append(json)
            unsent = []
        }
    }
}
