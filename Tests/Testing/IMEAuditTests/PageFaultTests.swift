import IMEAudit
import IMEMeasurement
import TestSupport
import Testing

@Suite(.blocking, .serialized, .enabled(if: Outside.has("chromium")))
struct PageFaultTests {
    private static let debounced = """
        let timer;
        q.addEventListener("input", () => { clearTimeout(timer); timer = setTimeout(() => search(q.value), 200); });

        """

    @Test func clocksCarouselsAndAnalyticsRaiseNoAlarm() async throws {
        let body =
            ServedPage.field + #"<p id="clock"></p><ul id="slides"><li>1<li hidden>2<li hidden>3</ul><p id="last"></p>"#
        let noise = """
            setInterval(() => clock.textContent = new Date().toISOString(), 250);
            const turn = () => {
              const up = Math.floor(Math.random() * 3);
              [...slides.children].forEach((slide, index) => slide.hidden = index !== up);
              setTimeout(turn, 500 + Math.random() * 2000);
            };
            turn();
            setInterval(() => fetch("/news?at=" + Date.now()), 1700);
            addEventListener("keydown", e => {
              last.textContent = e.code;
              fetch("/e", {method: "POST", body: JSON.stringify({key: e.key, text: q.value})});
              if (e.key === "Enter") navigator.sendBeacon("/b", q.value);
              if (e.key === "Escape") fetch("/collect?gave-up=" + q.value);
            });
            q.addEventListener("input", () => history.replaceState(null, "", "?q=" + q.value));
            """
        let diagnosis = try await ServedPage().diagnose(body, script: Self.debounced + noise) { $0.fittedTraces = 2 }
        #expect(diagnosis.faults.map(\.kind) == [])
        #expect(diagnosis.untried.isEmpty)
        #expect(diagnosis.behavesLike?.description == "debounce:200")
    }

    @Test func soundHabitsRaiseNoAlarm() async throws {
        let page = try ServedPage()
        let keys: [FaultKind] = [.enterSubmits, .escapeCloses, .keyActs]
        let onKeyUp = try await page.diagnose(script: "q.onkeyup = () => search(q.value);") {
            $0.kinds = keys + [.lostCommit]
        }
        #expect(onKeyUp.faults.map(\.kind) == [] && onKeyUp.untried.isEmpty)
        let native =
            #"<dialog id="box"><form action="/chosen"><input id="q" type="search"></form><ul id="rows"></ul></dialog>"#
        #expect(
            try await page.diagnose(native, script: Self.debounced + "box.showModal();") { $0.kinds = keys }.faults.map(
                \.kind)
                == [])
        let tidies = """
            const rewrite = e => { if (!e.isComposing) q.value = q.value.replaceAll("か", "カ"); };
            for (const type of ["input", "compositionend"]) q.addEventListener(type, rewrite);
            """
        #expect(try await page.diagnose(script: tidies) { $0.kinds = [.breaksComposition] }.faults.map(\.kind) == [])
    }

    @Test func aListThatHoldsOnlyAFirstLetterOfTheBuiltInWordsIsTried() async throws {
        let script =
            #"q.oninput = e => e.isComposing || show(["みかん"].filter(name => q.value && name.includes(q.value)));"#
        let diagnosis = try await ServedPage().diagnose(script: script) {
            $0.typing = InputLanguage.japanese.builtInTyping
            $0.kinds = [.lostCommit]
        }
        #expect(diagnosis.faults.map(\.kind) == [.lostCommit])
    }

    @Test func aChatBoxIsCaughtWithoutAMessageBeingSent() async throws {
        let sender =
            #"onconnect = ({ports}) => ports[0].onmessage = () => fetch("/messages/worker", {method: "POST"});"#
        let page = try ServedPage(hasRows: false, files: ["/sender.js": sender])
        let script = """
            const worker = new SharedWorker("/sender.js");
            q.addEventListener("compositionend", () => fetch("/draft", {method: "PUT", body: q.value}));
            q.onkeydown = e => {
              if (e.key !== "Enter" || e.isComposing) return;
              fetch("/messages", {method: "POST", body: q.value});
              new Image().src = "/messages/pixel";
              new WebSocket("/messages/socket");
              worker.port.postMessage(q.value);
              const blocking = new XMLHttpRequest();
              blocking.open("POST", "/messages/blocking", false);
              blocking.send();
            };
            """
        let diagnosis = try await page.diagnose(#"<textarea id="q"></textarea>"#, script: script)
        let fault = try #require(diagnosis.faults.first)
        #expect(diagnosis.faults.map(\.kind) == [.enterSubmits] && fault.orders == [.safari])
        #expect(fault.seen.english.contains("it sends POST /messages"))
        #expect(fault.evidence.source?.code == #"if (e.key !== "Enter" || e.isComposing) return;"#)
        #expect(fault.evidence.picture?.hasPrefix("iVBOR") == true)
        #expect(!page.service.requests.contains { $0.head.contains(" /messages") })
    }

    @Test func quieterActsAreSeenAndTracedToTheirLine() async throws {
        let page = try ServedPage()
        let bystander = "addEventListener('keydown', e => e.key, true);\n"
        let picks =
            #"q.onkeydown = e => { if (e.code === "Enter") picked.textContent = rows.firstChild.textContent; };"#
        let enter = try await page.diagnose(
            ServedPage.field + #"<p id="picked"></p>"#, script: Self.debounced + bystander + picks
        ) { $0.kinds = [.enterSubmits] }
        #expect(enter.faults.first?.orders == KeyOrder.allCases)
        #expect(enter.faults.first?.evidence.source?.code == picks)

        let clears = #"q.onkeydown = e => { if (e.key === "Escape" && !e.isComposing) q.value = ""; };"#
        let escape = try await page.diagnose(script: Self.debounced + clears) { $0.kinds = [.escapeCloses] }
        #expect(escape.faults.first?.probe.keys == "a{Enter}a{Escape}")
        #expect(escape.faults.first?.seen.english == "the field is cleared; the rows disappear")

        let writesLate = "q.oninput = () => { const text = q.value; setTimeout(() => q.value = text, 300); };"
        let broken = try await page.diagnose(script: writesLate)
        #expect(broken.faults.map(\.kind) == [.breaksComposition])
        #expect(broken.faults.first?.evidence.source?.code == writesLate)
    }
}
