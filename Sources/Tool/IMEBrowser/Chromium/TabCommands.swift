import Foundation
import IMESupport

/// What a visit asks of a tab, in DevTools' words.
extension Tab {
    /// Call it once. Requests to `origin` are then handed to the visit's `Traffic`.
    func setUp(intercepting origin: String?) throws {
        let workers: JSON = [
            "autoAttach": .bool(true), "waitForDebuggerOnStart": .bool(true), "flatten": .bool(true),
            "filter": .array([["type": "worker"]]),
        ]
        try call(all: [("Animation.enable", [:]), ("Target.setAutoAttach", workers)])
        if let origin { try call("Fetch.enable", Traffic.intercepting(origin + "*")) }
    }

    /// Returns what `reset` needs to remove the scripts again.
    func prepareVisit(runningFirst scripts: [String], cookies: [JSON], freezesAnimations: Bool) throws -> [JSON] {
        let replies = try call(
            all: scripts.map { ("Page.addScriptToEvaluateOnNewDocument", ["source": .string($0)]) } + [
                ("Network.enable", ["maxTotalBufferSize": 1, "maxResourceBufferSize": 1]),
                ("Network.setCookies", ["cookies": .array(cookies)]),
                ("Animation.setPlaybackRate", ["playbackRate": freezesAnimations ? 0 : 1]),
            ])
        return Array(replies.prefix(scripts.count))
    }

    func reset(removing scripts: [JSON]) throws {
        try call(
            all: scripts.map { ("Page.removeScriptToEvaluateOnNewDocument", $0) } + [
                ("Network.clearBrowserCache", [:]), ("Network.clearBrowserCookies", [:]),
            ])
    }

    func stopReportingRequests() { post("Network.disable", [:]) }

    func startReportingFrames() throws { try call("Runtime.enable") }

    /// `place` has an `x` and a `y`.
    func click(at place: JSON) throws {
        let button = place.adding(["button": "left", "clickCount": 1])
        try call(
            all: ["mousePressed", "mouseReleased"].map {
                ("Input.dispatchMouseEvent", button.adding(["type": .string($0)]))
            })
    }

    /// Input events keep their order among themselves, so they need no wait in between. Scripts do.
    func perform(_ inputs: [PageInput], frame: Int?) throws {
        var commands: [(method: String, parameters: JSON)] = []
        for input in inputs {
            switch input {
            case .key(let key, let isDown):
                let type = !isDown ? "keyUp" : key.text.isEmpty ? "rawKeyDown" : "keyDown"
                let event: JSON = [
                    "type": .string(type), "key": .string(key.key), "code": .string(key.code),
                    "windowsVirtualKeyCode": JSON(key.keyCode), "modifiers": key.isShifted ? 8 : 0,
                    "text": .string(isDown ? key.text : ""),
                ]
                commands.append(("Input.dispatchKeyEvent", event))
            case .mark(let text):
                let end = JSON(text.utf16.count)
                commands.append(
                    ("Input.imeSetComposition", ["text": .string(text), "selectionStart": end, "selectionEnd": end]))
            case .commit(let text): commands.append(("Input.insertText", ["text": .string(text)]))
            case .script(let script):
                try call(all: commands)
                commands = []
                try evaluate("__imesim." + script, frame: frame)
            }
        }
        try call(all: commands)
    }

    /// A PNG, in Base64.
    func screenshot() throws -> String { try call("Page.captureScreenshot")["data"]?.string ?? "" }

    func startTimingTheProcessor() throws { try call("Performance.enable", ["timeDomain": "threadTicks"]) }

    /// In milliseconds.
    func processorTime() throws -> Double {
        let metrics = try call("Performance.getMetrics")["metrics"]?.array ?? []
        return (metrics.first { $0["name"]?.string == "TaskDuration" }?["value"]?.number ?? 0) * 1000
    }

    /// The documents and scripts of every frame.
    var scripts: [(frame: String, url: String)] {
        func scripts(in tree: JSON) -> [(frame: String, url: String)] {
            guard let frame = tree["frame"], let id = frame["id"]?.string else { return [] }
            let loaded = tree["resources"]?.array?.filter { $0["type"]?.string == "Script" } ?? []
            return ([frame] + loaded).compactMap { $0["url"]?.string }.map { (id, $0) }
                + (tree["childFrames"]?.array ?? []).flatMap(scripts)
        }
        return (try? call("Page.getResourceTree"))?["frameTree"].map(scripts) ?? []
    }

    func content(of script: (frame: String, url: String)) -> String? {
        let reply = try? call(
            "Page.getResourceContent", ["frameId": .string(script.frame), "url": .string(script.url)])
        guard let content = reply?["content"]?.string else { return nil }
        guard reply?["base64Encoded"]?.bool == true else { return content }
        return Data(base64Encoded: content).map { String(decoding: $0, as: UTF8.self) }
    }
}
