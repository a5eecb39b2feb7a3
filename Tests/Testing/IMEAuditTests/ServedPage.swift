import Foundation
import IMEAudit
import IMEBrowser
import IMEMatching
import IMEMeasurement
import IMESupport
import TestSupport

/// A site whose one page can be rewritten between audits, so that they share a browser.
final class ServedPage: Sendable {
    let service: MockService
    private let html = Locked("")
    private let site: Site

    static let libraries = [
        "react": "/usr/share/nodejs/react/umd/react.production.min.js",
        "react-dom": "/usr/share/nodejs/react-dom/umd/react-dom.production.min.js",
        "vue": "/usr/share/javascript/vue/vue.min.js",
    ]
    static let field = #"<input id="q"><ul id="rows"></ul>"#
    /// What a page's own script may call. `search` is sound.
    private static let helpers = """
        const fetchRows = async text => text ? (await fetch("/search?q=" + encodeURIComponent(text))).json() : [];
        const tidy = text => text.normalize("NFKC");
        const submit = () => { location = "/chosen"; };
        const close = () => { document.querySelector("#q").hidden = true; };
        var show = names => rows.replaceChildren(...names.map(name =>
          Object.assign(document.createElement("li"), {textContent: name})));
        var asked = 0, search = async text => {
          const mine = ++asked, names = await fetchRows(text);
          if (mine === asked) show(names);
        };
        """

    init(hasRows: Bool = true) throws {
        service = MockService { [html] request in
            let path = String(request.head.split(separator: " ")[1])
            if path.hasPrefix("/search") {
                let text = request.body.isEmpty ? request.query : request.body
                return .init(JSON.array(ReplayedBox.names.filter { $0.contains(text) }.map(JSON.string)).text)
            }
            if let library = Self.libraries[String(path.dropFirst().dropLast(3))] {
                return .init((try? String(contentsOfFile: library, encoding: .utf8)) ?? "")
            }
            return .init(path == "/" ? html.with { $0 } : "", headers: ["Content-Type: text/html; charset=utf-8"])
        }
        html.with { $0 = Self.document(Self.field, script: hasRows ? "q.oninput = () => search(q.value);" : "") }
        var settings = PageSettings(url: service.url + "/")
        settings.input = "#q"
        settings.rows = hasRows ? "#rows > li" : nil
        site = try Site(settings)
        _ = try site.survey(typing: [])
    }

    deinit {
        site.close()
        service.stop()
    }

    func diagnose(
        _ body: String = field, script: String, for kinds: [FaultKind] = FaultKind.allCases, fits: Bool = false
    )
        async throws -> Diagnosis
    {
        html.with { $0 = Self.document(body, script: script) }
        return try await Diagnosis(
            of: PageBox(site), typing: ReplayedBox.typing, lookingFor: kinds, fittedTraces: fits ? 2 : 0)
    }

    private static func document(_ body: String, script: String) -> String {
        "<!doctype html><link rel=icon href=data:,>\(body)\n<script>\n\(helpers)\n</script><script>{\n\(script)\n}</script>"
    }
}
