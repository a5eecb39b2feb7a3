import Foundation
import IMESupport
import TestSupport
import Testing

private let libraries = [
    "/react.js": "/usr/share/nodejs/react/umd/react.production.min.js",
    "/react-dom.js": "/usr/share/nodejs/react-dom/umd/react-dom.production.min.js",
]

private let bareField = #"<input id="search"><ul id="rows"></ul>"#
private let submit = #"() => history.pushState(null, "", "?chosen")"#

/// The block of code in docs/javascript.md that starts with this line.
private func example(starting line: String) throws -> String {
    let manual = try String(contentsOfFile: Repository.root + "/docs/javascript.md", encoding: .utf8)
    let blocks = manual.components(separatedBy: "```").map { $0.drop { $0 != "\n" }.dropFirst() }
    return String(try #require(blocks.first { $0.hasPrefix(line) }))
}

/// A page with the shipped package beside it, and a keyed search behind it.
private final class ShippedSite {
    let scratch: Scratch
    private let service: MockService

    init(markup: String, module: String, files: [String: String] = [:]) throws {
        scratch = try Scratch()
        try Shell("imesim ship --out imesim; head -8 $CORPORA/default/corpus.jsonl > some.jsonl", in: scratch)
        var files = files.merging(try libraries.mapValues { try String(contentsOfFile: $0, encoding: .utf8) }) { $1 }
        files["/imesim/imesim.js"] = try scratch.read("imesim/imesim.js")
        files["/stations.js"] = try example(starting: "// stations.js")
        files["/react-module.js"] = "export default React; export const {useEffect, useRef, useState} = React;"
        files["/"] = """
            <!doctype html><link rel="icon" href="data:,">
            <script type="importmap">{"imports": {"imesim": "/imesim/imesim.js", "react": "/react-module.js"}}</script>
            \(markup)<script type="module">\(module)</script>
            """
        service = try KeyedSite.serve(files: files)
    }

    deinit { service.stop() }

    var page: String { "--page \(service.url)/ --input '#search' --rows '#rows > *'" }
    var backend: String { "--backend '\(service.url)/search?keys={keys}&limit={limit}' --backend-readings reading" }

    func run(_ command: String) throws -> JSON {
        let run = try Shell("imesim \(command) --corpus some.jsonl --json", in: scratch)
        try #require(run.status == 0, "\(run.output)\(run.errors)")
        return try run.json()
    }

    /// When each search asked, and when its target came into view. A keyed request does not carry its text.
    func searches(_ flags: String) throws -> [String] {
        let traces = try run("bench \(flags) --latency 80 --per-trace")["runs"]?.array?.first?["traces"]?.array
        return try #require(traces).map { trace in
            let times = (trace["sent"]?.array ?? []).compactMap { $0.array?.first?.number }
            return "\(times) \(trace["target_ms"]?.text ?? "never")"
        }
    }

    func expectToBehave(like policy: String) throws {
        #expect(try searches(page) == searches("\(backend) --policy \(policy)"))
    }

    func expectNoFault() throws { #expect(try run("audit \(service.url)/")["faults"]?.text == "[]") }
}

@Suite(
    .blocking,
    .serialized,
    .enabled(
        if: Outside.has("chromium") && Outside.has("tsc") && libraries.values.allSatisfy(Outside.hasFile),
        "needs chromium, node-typescript and node-react-dom"))
struct ShippedPage {
    @Test func theReactExampleDoesWhatReplaySaid() throws {
        let scratch = try Scratch()
        try scratch.write("Search.jsx", example(starting: "// Search.jsx"))
        try Shell("tsc --allowJs --jsx react --target es2022 --noResolve --noLib --outDir out Search.jsx", in: scratch)
        let site = try ShippedSite(
            markup: #"<script src="/react.js"></script><script src="/react-dom.js"></script><main></main>"#,
            module: """
                import {Search} from "/Search.js";
                ReactDOM.createRoot(document.querySelector("main")).render(React.createElement(Search, {onSubmit: \(submit)}));
                """, files: ["/Search.js": scratch.read("out/Search.js")])
        try site.expectToBehave(like: "ime-live")
        try site.expectNoFault()
    }

    @Test(arguments: ["ime-aware", "live"])
    func theLinesThatSweepPrintsRunItsChoice(policy: String) throws {
        let printed = try Shell("imesim sweep --policy \(policy)").output
        let start = try #require(printed.range(of: "import {attachSearch}"))
        let end = try #require(printed.range(of: "});", options: .backwards))
        let site = try ShippedSite(markup: bareField, module: String(printed[start.lowerBound..<end.upperBound]))
        try site.expectToBehave(like: policy)
    }

    @Test func theListInThePageNeedsNoServer() throws {
        let site = try ShippedSite(markup: bareField, module: example(starting: "import {attachSearch, createIndex}"))
        try site.scratch.write("some.jsonl", #"{"id":"a","target":"新橋","events":[{"t":0,"marked":"しんｂ"}]}"#)
        #expect(try site.searches(site.page) == ["[] 0"])
    }
}
