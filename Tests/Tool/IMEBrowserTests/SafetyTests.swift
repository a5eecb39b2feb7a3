import Foundation
import IMEPolicy
import TestSupport
import Testing

@testable import IMEBrowser

private let submitting = Search("", "0 り [り]", "100 Enter り", "400 Enter り").moments

extension InChromium {
    @Test func anEnterNeitherLeavesThePageNorWrites() throws {
        let page = """
            <form action="/form" method="post"><input id="q"></form><ul id="rows"></ul>
            <form id="second" action="/second" target="_blank"></form><a id="link" href="/link" target="_blank"></a>
            <script>
            q.oninput = () => fetch("/search", {method: "POST", body: JSON.stringify({q: q.value})});
            q.onkeydown = ({keyCode}) => {
              if (keyCode !== 13) return;
              fetch("/message", {method: "POST", body: q.value});
              setTimeout(() => navigator.sendBeacon("/beacon"), 50);
              open("/popup"); link.click(); second.submit(); second.requestSubmit(); location = "/elsewhere";
            };
            </script>
            """
        let fixture = try Fixture(page)
        let log = try fixture.replay(submitting)
        #expect(fixture.service.requests.map(\.target) == ["/", "/search", "/search"])
        #expect(log.messages.filter(\.wasStopped).map(\.channel) == [.fetch, .beacon])
        #expect(Set(log.acts.map(\.effect.kind)) == [.submitted, .navigated])
    }

    @Test func nothingLeavesASealedPage() throws {
        let page = """
            <script>
            const worker = new Worker("/worker.js");
            q.oninput = () => {
              ask(q.value);
              worker.postMessage(0);
              new Image().src = "/pixel";
              new EventSource("/events");
              const xhr = new XMLHttpRequest();
              xhr.open("POST", "/blocking", false);
              xhr.send();
            };
            </script>
            """
        let fixture = try Fixture(
            Fixture.box + page, files: ["/worker.js": #"onmessage = () => fetch("/from-worker")"#])
        let log = try fixture.site.visit { page in
            try page.seal()
            try page.type(FieldState(marked: "り"), key: "り")
            try page.finish()
            Thread.sleep(forTimeInterval: 0.3)
            return try page.log()
        }
        #expect(fixture.service.requests.map(\.target) == ["/", "/worker.js"])
        #expect(log.messages.count == 3 && log.messages.allSatisfy(\.wasStopped))
    }

    @Test func aLoginGoesToThePagesOriginAlone() throws {
        let page = """
            <img src="{other}/pixel"><script>q.oninput = () => { fetch("/search?" + document.cookie); show([document.cookie]); }</script>
            """
        let fixture = try Fixture(Fixture.box + page) { settings in
            settings.cookies = ["session=${SESSION}; theme=dark"]
            settings.headers = ["Authorization: Bearer ${KEY}"]
            settings.environment = ["SESSION": "s3ss10n", "KEY": "k3y"]
        }
        let logs = try (1...2).map { _ in try fixture.replay(submitting) }
        let own = fixture.requests(to: "/search")
        let others = fixture.requests(to: "/pixel")
        #expect(
            own.count == 4 && own.allSatisfy { $0.head.contains("Bearer k3y") && $0.head.contains("session=s3ss10n") })
        #expect(!others.isEmpty && others.allSatisfy { !$0.head.contains("k3y") && !$0.head.contains("s3ss10n") })
        #expect(logs[1].screens.first?.rows == ["session=s3ss10n; theme=dark"])
    }

    @Test func aPageThatWillNotLoadSaysWhy() throws {
        let missing = try Fixture("") {
            $0.url += "missing?key=${KEY}"
            $0.environment = ["KEY": "k3y"]
        }
        #expect(errorText { try missing.replay(submitting) }?.contains("/missing?key=${KEY}") == true)
        #expect(errorText { try missing.replay(submitting) }?.contains("404") == true)
    }

    @Test func aSearchThatIsNeverAnsweredIsAnError() throws {
        let fixture = try Fixture(Fixture.box + #"<script>q.oninput = () => fetch("/slow?q=" + q.value)</script>"#) {
            $0.timeout = 4000
        }
        #expect(errorText { try fixture.replay(submitting) }?.hasSuffix("/slow got no answer in 4000 ms") == true)
    }

    @Test func aPageThatSpinsOrCrashesEndsTheVisit() throws {
        let spinning = try Fixture(Fixture.box + "<script>q.oninput = () => { for (;;); }</script>") {
            $0.timeout = 5000
        }
        #expect(errorText { try spinning.replay(submitting) }?.contains("stuck in a loop") == true)
        spinning.site.close()
        let fixture = try Fixture(Fixture.live)
        #expect(errorText { try fixture.site.visit { try $0.tab.call("Page.crash") } }?.contains("crashed") == true)
        let killed = errorText {
            try fixture.site.visit { page in
                fixture.site.close()
                return try page.log()
            }
        }
        #expect(killed == "the browser died")
    }
}

@Test(arguments: [
    ("", ["X-Key: ${UNSET}"], "the environment variable 'UNSET' is not set"),
    ("", ["Bearer k3y"], "a header is 'Name: value', on one line"),
    ("", ["X-Key: a\r\nHost: b"], "a header is 'Name: value', on one line"),
    (
        "javascript:alert(1)", [],
        "a page is an http or https URL, or a file that exists, and 'javascript:alert(1)' is neither"
    ),
])
func badAccessIsRefusedBeforeAnyBrowserStarts(url: String, headers: [String], message: String) {
    var settings = PageSettings(url: url.isEmpty ? "localhost:3000" : url)
    settings.headers = headers
    #expect(errorText { try Access(settings) } == message)
}

@Test func aProgramThatIsNoBrowserIsNamed() {
    #expect(errorText { try Browser(program: "/no/such/browser", timeout: 9000) }?.contains("no browser") == true)
    #expect(
        errorText { try Browser(program: "/bin/false", timeout: 9000) }?.hasPrefix("/bin/false stopped at once") == true
    )
}
