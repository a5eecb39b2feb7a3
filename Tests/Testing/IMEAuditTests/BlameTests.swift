import IMEAudit
import TestSupport
import Testing

extension PageFaultTests {
    @Test func theListenerIsBlamedPastReactsDispatcher() async throws {
        let line = #"const onKeyDown = e => { if (e.key === "Enter") setCount(count + 1); };"#
        let script = """
            function Box() {
              const [count, setCount] = React.useState(0);
              \(line)
              return React.createElement("form", {onKeyDown}, React.createElement("input", {id: "q"}), count);
            }
            ReactDOM.createRoot(app).render(React.createElement(Box));
            """
        let body = #"<div id="app"></div><script src="/react.js"></script><script src="/react-dom.js"></script>"#
        let found = try await ServedPage(hasRows: false).diagnose(body, script: script) { $0.kinds = [.enterSubmits] }
        #expect(found.faults.first?.evidence.source?.code == line)
    }

    @Test func aBundlesLineIsTracedToTheLibraryThatItCameFrom() async throws {
        let scratch = try Scratch()
        let line = #"if (event.key === "Escape") field.hidden = true;"#
        try Shell("mkdir -p node_modules/@acme/dialog", in: scratch)
        try scratch.write(
            "node_modules/@acme/dialog/close.ts",
            "type Unused = 1;\n\nconst field = document.querySelector('input')!;\nfield.onkeydown = (event: KeyboardEvent) => {\n\(line)\n};\n"
        )
        try Shell(
            "tsc --lib es5,dom --skipLibCheck --inlineSourceMap --inlineSources --outFile app.js --sourceRoot . --rootDir . node_modules/@acme/dialog/close.ts",
            in: scratch)
        let page = try ServedPage(hasRows: false, files: ["/app.js": scratch.read("app.js")])
        let found = try await page.diagnose(#"<input id="q"><script src="/app.js"></script>"#, script: "") {
            $0.kinds = [.escapeCloses]
        }
        let source = try #require(found.faults.first?.evidence.source)
        #expect(source.library == "@acme/dialog" && source.line == 5 && source.code == line, "\(source)")
    }
}
