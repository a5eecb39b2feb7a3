import Foundation
import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

@testable import IMEBrowser

/// One at a time, since each starts a browser.
@Suite(.blocking, .enabled(if: Outside.has("chromium"), "needs chromium"), .serialized) struct InChromium {}

/// A page on loopback, with a search of a few fruits behind it.
final class Fixture {
    let service: MockService
    let site: Site

    static let fruits = ["りんご", "あおりんご", "みかん", "なつみかん", "いちご", "すいか"]
    static let box = #"<input id="q"><ul id="rows"></ul>"#
    static let live = box + "<script>q.oninput = () => ask(q.value)</script>"

    private static let head = """
        <!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
        const fruits = \(JSON.array(fruits.map(JSON.string)).text);
        const local = text => text ? fruits.filter(name => name.includes(text)) : [];
        const remote = text => fetch("/search?q=" + encodeURIComponent(text)).then(reply => reply.json());
        const show = (names, list = rows) =>
          list.replaceChildren(...names.map(name => Object.assign(document.createElement("li"), {textContent: name})));
        const ask = async (text, find = remote, list) => show(text ? await find(text) : [], list);
        const debounce = action => { let timer; return () => { clearTimeout(timer); timer = setTimeout(action, 200); }; };
        </script>
        """

    /// `files` are served by their paths. `{other}` in the page stands for this server under another origin.
    init(_ body: String, files: [String: String] = [:], _ configure: (inout PageSettings) -> Void = { _ in }) throws {
        service = MockService { Self.reply(to: $0, files: files.merging(["/": body]) { $1 }) }
        var settings = PageSettings(url: service.url + "/")
        settings.input = "#q"
        settings.rows = "#rows > li"
        settings.timeout = 60_000
        settings.browserFlags = ["--host-resolver-rules=MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        configure(&settings)
        site = try Site(settings)
    }

    deinit {
        site.close()
        service.stop()
    }

    static func find(_ text: String) -> [String] { fruits.filter { $0.contains(text) } }

    func requests(to path: String) -> [MockService.Request] { service.requests.filter { $0.target.hasPrefix(path) } }

    func replay(_ moments: [Moment], _ options: VisitOptions? = nil) throws -> BoxLog {
        let probe = Probe(typing: moments)
        return try withExtendedLifetime(self) {
            try site.visit(options ?? VisitOptions(for: probe) { _ in 80 }) { try $0.play(probe) }
        }
    }

    /// Holds the page's every metric for the usual searches, as `--per-trace` gives them, to a policy's in replay.
    func expectResults(
        of policy: String, latency: Double = 80, but ignored: [String] = [],
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        func lines(_ run: Run) -> [String] {
            (run.json(perTrace: true)["traces"]?.array ?? []).flatMap { trace in
                (trace.members ?? []).filter { !ignored.contains($0.key) }.map { "\($0.key): \($0.value.text)" }
            }
        }
        let logs = SearchEndpoints.marking(
            try site.play(Search.usual.map { Probe(typing: $0.moments) }, latency: { _, _ in 80 }))
        let measured = Observation.reading(logs, of: Search.usual.map { Typing($0.trace) }, visibleRows: 10)
        let replayed = try Search.usual.map { search in
            try SingleSearch(id: search.trace.id, target: search.trace.target, moments: search.moments)
                .replay(Policy(policy)) { (latency, Self.find($0.text)) }
        }
        let got = lines(Run(policy: "page", matcher: "page", observations: measured))
        let wanted = lines(Run(policy: policy, matcher: "", observations: replayed))
        #expect(got == wanted && got.count > 20, "\(zip(got, wanted).filter(!=))", sourceLocation: sourceLocation)
    }

    private static func reply(to request: MockService.Request, files: [String: String]) -> MockService.Reply {
        let path = String(request.target.prefix { $0 != "?" })
        let text = request["q"] ?? (try? JSON(parsing: request.body))?["q"]?.string ?? ""
        let names = JSON.array(find(text).map(JSON.string)).text
        let script = ["Content-Type: text/javascript; charset=utf-8"]
        if path == "/search" { return .init(request["callback"].map { "\($0)(\(names))" } ?? names, headers: script) }
        if path == "/slow" { Thread.sleep(forTimeInterval: 20) }
        guard let file = files[path] else { return .init(status: 404) }
        if path.hasSuffix(".js") { return .init(file, headers: script) }
        let port = request.head.firstMatch(of: /Host: [^:]+:(\d+)/)?.1 ?? ""
        return .init(
            head + file.replacingOccurrences(of: "{other}", with: "http://other.test:\(port)"),
            headers: ["Content-Type: text/html", "Cache-Control: max-age=600"])
    }
}

struct Search {
    let trace: Trace
    let moments: [Moment]

    static let usual = [
        Search(
            "りんご", "0 r [ｒ]", "90 i [り]", "400 n [りｎ]", "600 n [りん]", "900 g [りんｇ]", "1000 o [りんご]", "1500 Enter りんご"),
        Search("みかん", "0 か [か]", "350 き [かき]", "700 Escape ", "1100 み [み]", "1400 か [みか]", "1450 Tap みかん"),
    ]

    /// Each step is a time, a key and the field after it, with the marked text in brackets.
    init(_ target: String, _ steps: String...) {
        moments = steps.map { step in
            let parts = step.components(separatedBy: " ")
            return Moment(time: Double(parts[0]) ?? 0, cause: parts[1], field: FieldState(drawn: parts[2]))
        }
        trace = Trace(
            id: target, target: target,
            events: moments.map { Trace.Event(time: $0.time, .state($0.field, key: $0.cause)) })
    }
}
