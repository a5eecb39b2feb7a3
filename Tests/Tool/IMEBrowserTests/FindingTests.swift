import IMEPolicy
import TestSupport
import Testing

@testable import IMEBrowser

/// Each has a live search somewhere that is hard to reach.
private let places = [
    "late": """
    <script>setTimeout(() => { document.body.innerHTML = '\(Fixture.box)'; q.oninput = () => ask(q.value); }, 4000)</script><body>
    """,
    "after a click": """
    <button id="opener" onmousedown="box.showModal()">検索</button><dialog id="box">\(Fixture.live)</dialog>
    """,
    "a closed shadow root": """
    <my-search></my-search><script>
    const root = document.querySelector("my-search").attachShadow({mode: "closed"});
    root.innerHTML = '\(Fixture.box)';
    root.firstChild.oninput = ({target}) => ask(target.value, remote, root.lastChild);
    </script>
    """,
    "a frame": #"<iframe src="/inner"></iframe>"#,
    "a frame of another origin": #"<iframe src="{other}/inner"></iframe>"#,
    "contenteditable": """
    <div id="q" contenteditable></div><ul id="rows"></ul><script>q.oninput = () => ask(q.textContent)</script>
    """,
    "behind dialogs": Fixture.box + "<script>alert(1); q.oninput = () => { confirm(2); ask(q.value); }</script>",
    "after a redirect": #"<script>setTimeout(() => location = "/inner", 100)</script>"#,
]

private let hidings = [
    "display: none", "visibility: hidden", "opacity: 0", "height: 0; overflow: hidden", "transform: scaleY(0)",
    "position: absolute; left: -9999px", "position: fixed; top: 100%",
]

extension InChromium {
    @Test(arguments: places.keys.sorted())
    func theFieldAndRowsAreReached(place: String) throws {
        let fixture = try Fixture(places[place] ?? "", files: ["/inner": Fixture.live]) {
            (settings: inout PageSettings) in settings.clicks = place == "after a click" ? ["#opener"] : []
        }
        try fixture.expectResults(of: "live")
    }

    @Test func hiddenRowsDoNotCount() throws {
        let hidden = hidings.map { #"<ul style="\#($0)"><li>\#($0)</li></ul>"# }.joined()
        let page = """
            <input id="q">\(hidden)<ul style="height: 20px; overflow: auto"><li>first<li>scrolled <b>to</b></ul>
            <div style="height: 0; overflow: hidden"><li style="position: absolute">  escaped\n row </div>
            """
        let fixture = try Fixture(page) { $0.rows = "li" }
        #expect(try fixture.site.visit { try $0.log().initialRows } == ["first", "scrolled to", "escaped row"])
    }

    @Test func aRowThatFadesInCountsFromItsFirstFrame() throws {
        let style =
            "<style>li { animation: fade 100ms 160ms backwards } @keyframes fade { from { opacity: 0 } }</style>"
        let replay = try Fixture(style + Fixture.live).replay(Search("", "0 り [り]").moments)
        #expect(replay.screens.map(\.shown.time) == [80 + 160 + 16])
    }

    @Test func theFieldRowsAndNamesAreFoundAmongDistractions() throws {
        let page = """
            <nav><ul><li>りんごの特集<li>ヘルプ</ul></nav><input name="mail" placeholder="メール">
            <ul id="ticker"></ul><input name="keyword"><div><h2></h2><p></p><div class="cards"></div></div>
            <script>
            setInterval(() => show([fruits[Date.now() / 1000 % 6 | 0], "りんご" + Date.now()], ticker), 1000);
            const field = document.querySelector("[name=keyword]");
            field.oninput = () => {
              const names = local(field.value);
              document.querySelector("h2").textContent = field.value + "の結果";
              document.querySelector("p").textContent = names.length + "件";
              document.querySelector(".cards").innerHTML = names.map(name =>
                `<div class="card"><div class="title">${name}</div><div>100円</div></div>`).join("") ||
                '<div class="nothing">ありません</div>';
            };
            </script>
            """
        let fixture = try Fixture(page) {
            $0.input = nil
            $0.rows = nil
        }
        let survey = try fixture.site.survey(typing: Search.usual.map(\.moments))
        #expect(survey.input == #"input[name="keyword"]"# && survey.foundInput && survey.foundRows)
        #expect([survey.rows, survey.rowName] == ["div.cards > div:not(.nothing, :has(.nothing))", "div.title"])
    }

    @Test func aChatBoxHasNoRows() throws {
        let page = """
            <ul><li>こんにちは<li>りんごです</ul><textarea></textarea><div><p></p><p>送信</p></div>
            <script>oninput = ({target}) => document.querySelector("p").textContent = target.value.length + "字"</script>
            """
        let fixture = try Fixture(page) {
            $0.input = nil
            $0.rows = nil
        }
        let survey = try fixture.site.survey(typing: [Search.usual[0].moments])
        #expect(survey.input == "textarea" && survey.rows == nil)
    }

    @Test func aSelectorThatMatchesNothingGetsTheLikelyOnes() throws {
        func failure(_ page: String, _ configure: (inout PageSettings) -> Void) -> String? {
            errorText {
                let fixture = try Fixture(page) { settings in
                    settings.timeout = 9000
                    configure(&settings)
                }
                return try fixture.site.survey(typing: Search.usual.map(\.moments))
            }
        }
        #expect(failure(Fixture.live) { $0.input = "#query" }?.hasSuffix("'#query'; the likely ones are '#q'") == true)
        #expect(failure(Fixture.live) { $0.rows = ".hit" }?.hasSuffix("the likely ones are '#rows > li'") == true)
        #expect(failure(Fixture.live) { $0.rows = "li[" } == "'li[' is not a CSS selector")
        #expect(failure(places["after a click"] ?? "") { _ in }?.hasSuffix("after a click on '#opener'") == true)
    }
}
