import Foundation
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

@testable import IMEAudit
@testable import IMEBrowser

/// Each waits 200 ms after the last edit and then searches, in its own way.
private let debounces = [
    "setTimeout": "var URL = '', Promise = class {}; q.oninput = debounce(() => ask(q.value))",
    "XHR": """
    q.oninput = debounce(() => ask(q.value, text => new Promise(resolve => {
      const xhr = new XMLHttpRequest();
      xhr.open("GET", "/search?q=" + text);
      xhr.onload = () => resolve(JSON.parse(xhr.responseText));
      xhr.send();
    })));
    """,
    "POST": """
    q.oninput = debounce(() => ask(q.value, text =>
      fetch(new Request("/search", {method: "POST", body: JSON.stringify({q: text})})).then(reply => reply.json())));
    """,
    "JSONP": """
    q.oninput = debounce(() => ask(q.value, text => new Promise(resolve => {
      window.got = resolve;
      document.head.append(Object.assign(document.createElement("script"), {src: "/search?callback=got&q=" + text}));
    })));
    """,
    "Web Animations": """
    let wait;
    q.oninput = () => { wait?.cancel(); wait = rows.animate({color: ["red", "blue"]}, 200); wait.onfinish = () => ask(q.value); };
    """,
    "a CSS animation": """
    document.head.append(Object.assign(document.createElement("style"), {textContent: "@keyframes wait { to { color: red } }"}));
    q.oninput = () => { rows.style.animation = ""; rows.offsetWidth; rows.style.animation = "wait 200ms"; };
    rows.onanimationend = () => ask(q.value);
    """,
    "postTask": """
    let task;
    q.oninput = () => {
      task?.abort();
      task = new AbortController();
      scheduler.postTask(() => { ask(q.value); }, {delay: 200, signal: task.signal}).catch(() => {});
    };
    """,
    "a worker": """
    const worker = new Worker("/worker.js");
    q.oninput = () => worker.postMessage(q.value);
    worker.onmessage = ({data}) => show(data);
    """,
    "a module worker": """
    const worker = new Worker("/worker.js", {type: "module"});
    q.oninput = () => worker.postMessage(q.value);
    worker.onmessage = ({data}) => show(data);
    """,
    "import()": #"q.oninput = debounce(async () => (await import("/late.js")).run(ask, q.value))"#,
    "IndexedDB": """
    q.oninput = debounce(() => { indexedDB.open("words").onsuccess = () => ask(q.value); });
    """,
    "Date": """
    let last;
    q.oninput = () => { last = new Date(); };
    setInterval(() => { if (last && Date.now() - last >= 200) { last = null; ask(q.value); } }, 10);
    """,
]

private let files = [
    "/late.js": "export const run = (ask, text) => ask(text);",
    "/worker.js": """
    let timer;
    onmessage = ({data}) => {
      clearTimeout(timer);
      timer = setTimeout(async () => postMessage(data ? await (await fetch("/search?q=" + data)).json() : []), 200);
    };
    """,
    "/shared.js":
        "onconnect = ({ports: [port]}) => port.onmessage = ({data}) => setTimeout(() => port.postMessage(data), 150);",
]

private let react = ["react", "react-dom"].map { "/usr/share/nodejs/\($0)/umd/\($0).production.min.js" }

extension InChromium {
    @Test(arguments: debounces.keys.sorted())
    func aDebouncedPageGivesEveryMetricAsReplayDoes(way: String) throws {
        let fixture = try Fixture(Fixture.box + "<script>\(debounces[way] ?? "")</script>", files: files)
        try fixture.expectResults(of: "debounce:200")
    }

    @Test func aPageWithNoNetworkGivesReplaysTimes() throws {
        let fixture = try Fixture(Fixture.box + "<script>q.oninput = debounce(() => ask(q.value, local))</script>")
        try fixture.expectResults(
            of: "debounce:200", latency: 0, but: ["sent", "queries", "queries_to_pick", "rows_fetched"])
        #expect(fixture.requests(to: "/search").isEmpty)
    }

    @Test(.enabled(if: react.allSatisfy(Outside.hasFile), "needs node-react-dom"))
    func reactsSchedulerRunsBeforeTimeMoves() throws {
        let library = try react.map { try String(contentsOfFile: $0, encoding: .utf8) }.joined(separator: "\n")
        let page = """
            <div id="app"></div><script src="/react.js"></script><script>
            const h = React.createElement;
            function Search() {
              const [text, setText] = React.useState(""), [names, setNames] = React.useState([]);
              const deferred = React.useDeferredValue(text);
              React.useEffect(() => { deferred ? remote(deferred).then(setNames) : setNames([]); }, [deferred]);
              return [h("input", {id: "q", value: text, onChange: event => setText(event.target.value)}),
                      h("ul", {id: "rows"}, names.map(name => h("li", {key: name}, name)))];
            }
            ReactDOM.createRoot(app).render(h(Search));
            </script>
            """
        try Fixture(page, files: ["/react.js": library]).expectResults(of: "live,distinct")
    }

    @Test func answersAreHeldAndDelayedByTheirText() throws {
        var options = VisitOptions()
        options.latencyByText = ["りん": 500]
        options.hold = Probe.Hold(sentBefore: 50, until: 2000)
        let requests = try Fixture(Fixture.live).replay(Search.usual[0].moments, options).messages
        #expect(requests.prefix(4).map(\.answered?.time) == [2000, 170, 480, 1100])
    }

    @Test func aRequestIsNamedAfterTheTextThatItCarries() throws {
        let page = """
            <script>q.oninput = () => { const text = q.value; setTimeout(() => {
              fetch("/search?lang=ja&q=" + text.toUpperCase());
              fetch("/search", {method: "POST", body: JSON.stringify({params: "n=5&query=" + text + "*"})});
              fetch("/ping");
            }, 150); }</script>
            """
        let replay = try Fixture(Fixture.box + page).replay(Search("", "0 n n", "100 g ng").moments)
        #expect(
            replay.messages.prefix(3).map { "\($0.request.text) \($0.carriesText)" } == [
                "n true", "n true", "ng false",
            ])
    }

    @Test func aKeyedRequestIsNamedAfterTheTextBehindItsKeys() throws {
        let keys = JSON.string(SearchKeys.forText("しんｂ").joined(separator: " ")).text
        let page = #"<script>q.oninput = debounce(() => fetch("/search?keys=" + \#(keys)))</script>"#
        let replay = try Fixture(Fixture.box + page).replay(Search("", "0 n [しん]", "100 b [しんｂ]").moments)
        #expect(replay.messages.map(\.request.text) == ["しんｂ"])
    }

    @Test func loopsThatWaitForTheClockEnd() throws {
        let page = """
            <script>
            (async () => { for (;;) await new Promise(resolve => setTimeout(resolve)); })();
            q.oninput = () => { for (const end = Date.now() + 5; Date.now() < end;); ask(q.value); };
            </script>
            """
        let replay = try Fixture(Fixture.box + page).replay(Search("", "0 り [り]").moments)
        #expect(replay.screens.map(\.shown.time) == [80] && replay.finalRows == ["りんご", "あおりんご"])
    }

    @Test func theClocksAgreeOnAnOrdinaryPage() throws {
        let fixture = try Fixture(Fixture.box + "<script>\(debounces["a worker"] ?? "")</script>", files: files)
        let survey = try fixture.site.survey(typing: Search.usual.map(\.moments))
        #expect(survey.clock == .virtual && survey.wallClockReason == nil)
        try fixture.expectResults(of: "debounce:200")
    }

    @Test func aPageThatEscapesTheVirtualClockIsMeasuredOnTheWall() throws {
        let page = """
            <script>
            const {port} = new SharedWorker("/shared.js");
            q.oninput = () => port.postMessage(q.value);
            port.onmessage = ({data}) => ask(data, local);
            </script>
            """
        let fixture = try Fixture(Fixture.box + page, files: files)
        let survey = try fixture.site.survey(typing: [Search("", "0 り [り]").moments])
        #expect(survey.clock == .wall && survey.wallClockReason?.contains("り") == true)
        let screen = try #require(try fixture.replay(Search("", "0 り [り]").moments).screens.first)
        #expect(screen.shown.time >= 150 && screen.rows == ["りんご", "あおりんご"])
    }

    @Test(arguments: ["", #"indexedDB.open("words").onupgradeneeded = () => marks.push("new database");"#])
    func everyVisitStartsWithEmptyStorageAndCaches(more: String) throws {
        let page = """
            <script>
            const marks = [localStorage.mark, sessionStorage.mark, document.cookie, history.state, name].filter(Boolean);
            const store = () => { localStorage.mark = sessionStorage.mark = name = document.cookie = "mark=1"; };
            store();
            history.replaceState("mark", "");
            onpagehide = store;
            \(more)
            </script><script src="/cached"></script>
            """
        let fixture = try Fixture(Fixture.box + page, files: ["/cached": ""])
        for _ in 1...3 {
            #expect(
                try fixture.site.visit { try $0.evaluate("marks.join()").string }
                    == (more.isEmpty ? "" : "new database"))
        }
        #expect(fixture.requests(to: "/cached").count == 3)
    }
}
