import IMEMatching
import IMESupport
import TestSupport
import Testing

private let submits = #"field.onkeydown = e => { if (e.code === "Enter") field.after("sent"); };"#
private let pages = [
    "/sound": "<input id=field>",
    "/two": """
    <input type=search><input type=password><input hidden><chat-box></chat-box><script>
    const root = document.querySelector("chat-box").attachShadow({mode: "open"});
    root.innerHTML = `<input id="f${Math.random().toString(36).replace(/[^a-z]/g, "")}">`;
    const field = root.firstChild;
    \(submits)
    </script>
    """,
    "/private": "<script>location.replace('/login')</script>",
    "/login": "<form><input name=user><input type=password></form>",
    "/palette": """
    <input id=field hidden><script>\(submits)
    onkeydown = e => {
      const isShortcut = e.key === "k" && (/Mac/.test(navigator.userAgent) ? e.metaKey : e.ctrlKey);
      if (isShortcut && innerWidth === 390 && localStorage.token === "t0ken-value" && document.cookie === "s=c0") field.hidden = false;
    };
    </script>
    """,
]

private func site() -> MockService {
    MockService { request in
        pages[request.target].map {
            .init("<!doctype html><meta charset=utf-8>" + $0, headers: ["Content-Type: text/html"])
        } ?? .init(status: 404)
    }
}

@Suite(.blocking, .serialized, .enabled(if: Outside.has("chromium"), "needs chromium")) struct WholeSite {
    @Test func everyFieldOfEveryPageIsTriedThoughOnePageIsMissing() throws {
        let url = site().url
        let scratch = try Scratch()
        let run = try Shell(
            "imesim audit \(url)/gone \(url)/two --only enter-submits --json --junit j.xml --update", in: scratch)
        let report = try run.json()
        #expect(run.status == 3 && report["errors"]?.array?.first?["message"]?.string?.contains("404") == true)
        #expect(
            report["fields"]?.array?.map { $0["input"]?.string } == [#"input[type="search"]"#, "chat-box >>> input"])
        #expect(report["faults"]?.array?.map { $0["input"]?.string } == ["chat-box >>> input"])
        #expect(report["faults"]?.array?.first?["guard_clears"]?.bool == true)
        #expect(try scratch.read("j.xml").contains(#"tests="3" failures="1" errors="1""#))
        #expect(try scratch.names() == ["j.xml"])
    }

    @Test func aBaselineSurvivesAnotherPortAndSaysWhatIsMended() throws {
        let scratch = try Scratch()
        let audit = "imesim audit --only enter-submits --baseline known.json"
        #expect(try Shell("\(audit) \(site().url)/two", in: scratch).status == 2)
        #expect(try Shell("\(audit) \(site().url)/two --update", in: scratch).status == 0)
        let known = try Shell("\(audit) \(site().url)/two --markdown", in: scratch)
        #expect(known.status == 0 && known.output.contains("enter-submits (known)"), "\(known.output)")

        try scratch.write("known.json", scratch.read("known.json").replacing("/two", with: "/sound"))
        let url = site().url
        let changed = try Shell("\(audit) \(url)/sound \(url)/two", in: scratch)
        #expect(changed.status == 1 && changed.output.contains("Mended: enter-submits"), "\(changed.output)")
    }

    @Test func aLoginPageDoesNotPassForThePageBehindIt() throws {
        let run = try Shell("imesim audit \(site().url)/private")
        #expect(run.status == 2 && run.errors.contains("asks for a login"), "\(run.errors)")
    }

    @Test(arguments: [(blankLoads: 3...3, status: 1), (blankLoads: 3...1000, status: 2)])
    func oneBlankLoadIsTriedAgain(blankLoads: ClosedRange<Int>, status: Int) throws {
        let loads = Locked(0)
        let service = MockService { request in
            let isBlank = request.target != "/" || blankLoads.contains(loads.add(1))
            return .init(
                isBlank ? "" : "<input id=field><script>\(submits)</script>", headers: ["Content-Type: text/html"])
        }
        let run = try Shell("imesim audit \(service.url)/ --only enter-submits --page-timeout 6000")
        #expect(run.status == status, "\(run.errors)")
    }

    @Test func aConfigReachesAFieldBehindALoginAndAShortcut() throws {
        let url = site().url
        let scratch = try Scratch()
        try scratch.write(
            "login.json",
            """
            {"cookies": [{"name": "s", "value": "c0", "domain": "127.0.0.1", "path": "/", "expires": -1}],
             "origins": [{"origin": "\(url)", "localStorage": [{"name": "token", "value": "t0ken-value"}]}]}
            """)
        try scratch.write(
            "site.json",
            """
            {"version": 1, "only": ["enter-submits"], "json": true, "viewport": "390x844", "page-timeout": 6000,
             "pages": [{"url": "\(url)/palette", "storage-state": "login.json", "steps": [{"press": "Control+k"}]}]}
            """)
        let run = try Shell("imesim audit --config '\(scratch["site.json"])'")
        #expect(run.status == 1, "\(run.errors)")
        #expect(try run.json()["faults"]?.array?.first?["orders"]?.array?.count == 5)
    }

    @Test func theNextBrowserIsTriedIfTheFirstCannotStart() throws {
        let run = try Shell(
            "ln -s /bin/false chrome-headless-shell; ln -s /bin/false chromium-headless-shell; PATH=$PWD:$PATH imesim audit \(site().url)/sound --only enter-submits"
        )
        #expect(
            run.status == 0 && run.errors.contains("stopped at once") && run.errors.contains("; trying "),
            "\(run.errors)")
    }

    @Test func searchesOverSocketsAndEventSourcesAreSeenAndKeptInOrder() throws {
        let run = try Shell(
            "python3 '\(Repository.root)/Tests/Pages/serve.py' imesim audit --json {}/socket.html {}/events.html")
        let report = try run.json()
        #expect(report["faults"]?.array?.map { $0["kind"]?.string } == ["stale-answer"], "\(run.output)")
        #expect(report["faults"]?.array?.first?["url"]?.string?.hasSuffix("events.html") == true)
        #expect(
            report["fields"]?.array?.allSatisfy { $0["untried"]?.array?.isEmpty == true && $0["wall_clock"] == nil }
                == true, "\(run.output)")
    }
}

@Test(arguments: [
    (#"{"pages": ["localhost:1"], "skips": []}"#, "unknown option 'skips'; did you mean 'skip'?"),
    (#"{"version": 2}"#, "version 2 is later"),
    (#"{"pages": [{"url": "localhost:1", "html": "a"}]}"#, "holds for the whole run"),
    (#"{"pages": [{"url": "localhost:1", "steps": [{"pres": "k"}]}]}"#, "did you mean 'press'?"),
    (#"{"pages": ["localhost:1"], "press": "Contrl+k"}"#, "did you mean 'Control'?"),
    (#"{"pages": ["localhost:1"], "baseline": "c.json"}"#, "not an audit's baseline"),
])
func aBadConfigIsRefusedWithItsCause(config: String, cause: String) throws {
    let scratch = try Scratch()
    try scratch.write("c.json", config)
    let run = try Shell("imesim audit --config c.json", in: scratch)
    #expect(run.status == 2 && run.errors.contains(cause), "\(run.errors)")
}
