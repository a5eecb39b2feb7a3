import IMEAudit
import IMEMeasurement
import IMEReport
import TestSupport
import Testing

/// Each fix takes the place of the faulty lines in a page that is otherwise the same.
@Suite(.blocking, .serialized, .enabled(if: Outside.has("chromium") && Outside.has("tsc")))
struct FixTests {
    private typealias Lines = (script: String, tag: String)

    @Test(arguments: Fix.Framework.allCases)
    func eachFixClearsItsFault(framework: Fix.Framework) async throws {
        let page = try ServedPage()
        let versions = FaultKind.allCases.flatMap { kind in
            let faulty = Self.faulty(kind, in: framework)
            let fix = kind.check.fix[framework]
            return [faulty, (fix.script ?? "", fix.tag ?? faulty.tag)].map { Self.script($0, for: kind, in: framework) }
        }
        var scripts = try framework == .react ? Self.withoutJSX(versions)[...] : versions[...]
        for kind in FaultKind.allCases {
            let before = try await page.diagnose(Self.body(framework), script: scripts.removeFirst(), for: [kind])
            #expect(before.faults.map(\.kind) == [kind])
            let after = try await page.diagnose(Self.body(framework), script: scripts.removeFirst(), for: [kind])
            #expect(after.faults.isEmpty && after.untried.isEmpty, "\(kind)")
        }
    }

    private static func faulty(_ kind: FaultKind, in framework: Fix.Framework) -> Lines {
        let key =
            kind == .enterSubmits
            ? (name: "Enter", vue: "enter", action: "submit") : (name: "Escape", vue: "esc", action: "close")
        let acts = #"e.key === "\#(key.name)" && \#(key.action)()"#
        return switch (framework, kind) {
        case (.javascript, .silentWhileComposing):
            ("input.oninput = e => e.isComposing || search(input.value);", "")
        case (.javascript, .lostCommit): ("", "")
        case (.javascript, .staleAnswer): ("const search = text => fetchRows(text).then(show);", "")
        case (.javascript, .enterSubmits), (.javascript, .escapeCloses): ("input.onkeydown = e => { \(acts); };", "")
        case (.javascript, .breaksComposition): ("input.oninput = () => search(input.value = tidy(input.value));", "")
        case (.react, .silentWhileComposing):
            (
                "",
                "<input value={text} onChange={e => { setText(e.target.value); e.nativeEvent.isComposing || search(e.target.value); }} />"
            )
        case (.react, .lostCommit): ("", "<input value={text} onChange={onChange} />")
        case (.react, .staleAnswer):
            (
                "useEffect(() => { fetchRows(text).then(setRows); }, [text]);",
                "<input value={text} onChange={onChange} />"
            )
        case (.react, .enterSubmits), (.react, .escapeCloses):
            ("", "<input value={text} onChange={onChange} onKeyDown={e => \(acts)} />")
        case (.react, .breaksComposition): ("", "<input value={text} onChange={e => setText(tidy(e.target.value))} />")
        case (.vue, .silentWhileComposing): ("watch: {text: search},", #"<input v-model="text">"#)
        case (.vue, .lostCommit): ("", #"<input @input="onInput">"#)
        case (.vue, .staleAnswer):
            ("watch: {async text(text) { this.rows = await fetchRows(text); }},", #"<input @input="onInput">"#)
        case (.vue, .enterSubmits), (.vue, .escapeCloses):
            ("", #"<input :value="text" @input="onInput" @keydown.\#(key.vue)="\#(key.action)()">"#)
        case (.vue, .breaksComposition): ("", #"<input :value="text" @input="text = tidy($event.target.value)">"#)
        }
    }

    private static func body(_ framework: Fix.Framework) -> String {
        switch framework {
        case .javascript: ServedPage.field
        case .react: #"<div id="app"></div><script src="/react.js"></script><script src="/react-dom.js"></script>"#
        case .vue: #"<div id="app"></div><script src="/vue.js"></script>"#
        }
    }

    private static func script(_ lines: Lines, for kind: FaultKind, in framework: Fix.Framework) -> String {
        // What the page does at each input, where the lines leave that to it.
        let searches =
            kind == .lostCommit
            ? "(e.nativeEvent ?? e).isComposing || search(e.target.value);" : "search(e.target.value);"
        let onInput = kind == .staleAnswer && framework != .javascript ? "" : searches
        let tag = lines.tag.replacing("<input", with: #"<input id="q""#)
        switch framework {
        case .javascript:
            let listens = ![.silentWhileComposing, .breaksComposition].contains(kind)
            return "const input = q;\n\(lines.script)\n"
                + (listens ? "input.oninput = e => { \(onInput) };" : "")
        case .react:
            return """
                function Search() {
                  const {useEffect, useState} = React;
                  const [text, setText] = useState(""), [rows, setRows] = useState([]);
                  show = setRows;
                  const onChange = e => { setText(e.target.value); \(onInput) };
                  \(lines.script)
                  return <div>\(tag)<ul id="rows">{rows.map(row => <li key={row}>{row}</li>)}</ul></div>;
                }
                ReactDOM.createRoot(app).render(<Search />);
                """
        case .vue:
            return """
                const vue = new Vue({
                  el: "#app", data: {text: "", rows: []},
                  template: `<div>\(tag)<ul id="rows"><li v-for="row in rows">{{ row }}</li></ul></div>`,
                  methods: {search, submit, close, tidy, onInput(e) { this.text = e.target.value; \(onInput) }},
                  \(lines.script)
                });
                show = rows => { vue.rows = rows; };
                """
        }
    }

    private static func withoutJSX(_ scripts: [String]) throws -> [String] {
        let scratch = try Scratch()
        for (index, script) in scripts.enumerated() { try scratch.write("\(index).jsx", script) }
        let compiler = try Shell("tsc --allowJs --jsx react --target es2022 --lib es5 --outDir out *.jsx", in: scratch)
        try #require(compiler.status == 0, "\(compiler.output)")
        return try scripts.indices.map { try scratch.read("out/\($0).js") }
    }
}
