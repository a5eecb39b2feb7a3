import IMESupport

/// What a visit asks of a tab, in DevTools' words.
extension Tab {
    /// Call it once.
    func setUp(runningFirst script: String, viewport: (width: Int, height: Int)?) throws {
        let workers: JSON = [
            "autoAttach": .bool(true), "waitForDebuggerOnStart": .bool(true), "flatten": .bool(true),
            "filter": .array([["type": "worker"]]),
        ]
        try call(all: [
            ("Animation.enable", [:]), ("Target.setAutoAttach", workers),
            ("Page.addScriptToEvaluateOnNewDocument", ["source": .string(script)]),
        ])
        guard let (width, height) = viewport else { return }
        try call(
            "Emulation.setDeviceMetricsOverride",
            ["width": JSON(width), "height": JSON(height), "deviceScaleFactor": 1, "mobile": .bool(false)])
    }

    /// Requests to `origin` are then handed to the visit's `Traffic`.
    func intercept(_ origin: String) throws {
        try call("Fetch.enable", ["patterns": .array([["urlPattern": .string(origin + "*")]])])
    }

    /// From now on nothing leaves the browser. Navigations go to `Traffic`, which stops them without an error page.
    func seal() throws {
        gate?.isShut = true
        try call("Fetch.enable", ["patterns": .array([["resourceType": "Document"]])])
    }

    /// The sealed page goes first, with all that it may still be trying to send.
    func unseal() throws {
        try call("Fetch.disable")
        _ = try navigate(to: "about:blank")
        try evaluate("0")
        gate?.isShut = false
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

    /// A PNG in Base64, of the part that has this `x`, `y`, `width` and `height`, or else of the window.
    func screenshot(of part: JSON) throws -> String {
        try call("Page.captureScreenshot", part.members == nil ? [:] : ["clip": part.adding(["scale": 1])])["data"]?
            .string ?? ""
    }

    func startTimingTheProcessor() throws { try call("Performance.enable", ["timeDomain": "threadTicks"]) }

    /// In milliseconds.
    func processorTime() throws -> Double {
        let metrics = try call("Performance.getMetrics")["metrics"]?.array ?? []
        return (metrics.first { $0["name"]?.string == "TaskDuration" }?["value"]?.number ?? 0) * 1000
    }
}
