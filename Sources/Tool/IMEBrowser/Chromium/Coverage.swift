import IMESupport

extension Tab {
    /// Call it before the page loads, since only code that is compiled afterwards counts its branches.
    func startCountingBranches() throws {
        try call(all: [
            ("Profiler.enable", [:]),
            ("Profiler.startPreciseCoverage", ["callCount": .bool(true), "detailed": .bool(true)]),
        ])
    }

    func forgetBranchCounts() throws { try call("Profiler.takePreciseCoverage") }

    /// The page's scripts that have run since the counts were last forgotten, or whose URL `isWanted`.
    func scripts(reportedTo traffic: Traffic, isWanted: (String) -> Bool) throws -> [PageScript] {
        let covered = try call("Profiler.takePreciseCoverage")["result"]?.array ?? []
        // This reports every script that is loaded.
        try call(all: [("Debugger.enable", [:]), ("Debugger.setSkipAllPauses", ["skip": .bool(true)])])
        return try traffic.parsedScripts.compactMap { script in
            guard let url = script["url"]?.string, url.hasPrefix("http") || url.hasPrefix("file"),
                let id = script["scriptId"]
            else { return nil }
            let functions = covered.first { $0["scriptId"]?.string == id.string }?["functions"]?.array ?? []
            guard !functions.isEmpty || isWanted(url) else { return nil }
            func number(_ value: JSON?) -> Int { Int(value?.number ?? 0) }
            return PageScript(
                url: url, firstLine: number(script["startLine"]), firstColumn: number(script["startColumn"]),
                text: Array(
                    (try call("Debugger.getScriptSource", ["scriptId": id])["scriptSource"]?.string ?? "").utf16),
                sourceMap: script["sourceMapURL"]?.string.flatMap { $0.isEmpty ? nil : $0 },
                functions: functions.map { function in
                    (function["ranges"]?.array ?? []).map {
                        PageScript.Block(
                            range: number($0["startOffset"])..<number($0["endOffset"]), runs: number($0["count"]))
                    }
                })
        }
    }
}
