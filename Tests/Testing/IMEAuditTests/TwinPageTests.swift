import IMEAudit
import TestSupport
import Testing

/// A page with one fault, which is sound when `fixed` is true.
struct Twin: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let kind: FaultKind
    let script: String
    var body = ServedPage.field
    var language = InputLanguage.japanese

    init(
        _ name: String, _ kind: FaultKind, in language: InputLanguage = .japanese, body: String = ServedPage.field,
        _ script: String
    ) {
        testDescription = name
        self.kind = kind
        self.language = language
        self.body = body
        self.script = script
    }

    /// `rewrite` runs at every input, or when fixed only outside a composition.
    private static func rewriting(_ name: String, in language: InputLanguage = .japanese, _ rewrite: String) -> Twin {
        Twin(
            name, .breaksComposition, in: language,
            "for (const type of ['input', 'compositionend']) q.addEventListener(type, e => { if (!(fixed && e.isComposing)) { \(rewrite) } });"
        )
    }

    private static let live = "q.addEventListener('input', () => search(q.value));"
    private static let log = ServedPage.field + "<div id=sent></div>"

    static let all = [
        rewriting("a phone mask", "q.value = q.value.replace(/[０-９]/g, d => d.normalize('NFKC'));"),
        rewriting("a limit of 100", "q.value = q.value.slice(0, 100);"),
        rewriting("a mention", "q.value = q.value.replace(/^[@＠](.)/, '@ $1').replace('@  ', '@ ');"),
        rewriting("pinyin without spaces", in: .pinyin, "q.value = q.value.replaceAll(' ', '');"),
        Twin(
            "a store that answers after 600 ms", .breaksComposition,
            """
            let timer;
            q.oninput = () => { clearTimeout(timer); timer = setTimeout(() => {
              const saved = q.value;
              setTimeout(() => { if (!fixed) q.value = saved; }, 40);
            }, 600); };
            """),
        Twin(
            "a draft that is restored after the load", .breaksComposition,
            "let isMarked; q.oninput = e => isMarked = e.isComposing; setInterval(() => { if (isMarked && !fixed) q.value = ''; }, 9000);"
        ),
        Twin(
            "an answer after clearing", .staleAnswer,
            "q.oninput = () => q.value || fixed ? search(q.value) : show([]);"),
        Twin(
            "a commit by a blur", .lostCommit,
            """
            q.oninput = e => e.isComposing || search(q.value);
            q.addEventListener("compositionend", () => setTimeout(() => (fixed || document.activeElement === q) && search(q.value)));
            """),
        Twin(
            "a list that is redrawn to move its highlight", .keyActs,
            live + """
                q.onkeydown = e => {
                  if (e.code !== "ArrowDown" || (fixed && isIMEs(e)) || !rows.firstChild) return;
                  rows.innerHTML = rows.innerHTML.replace("<li>", "<li style='color: red'>");
                };
                """),
        Twin(
            "a tag that Backspace takes from an emptied field", .keyActs, body: ServedPage.field + "<p id=tag>赤</p>",
            "q.onkeydown = e => { if (e.key === 'Backspace' && !q.value && !(fixed && isIMEs(e))) tag.hidden = true; };"
        ),
        Twin(
            "an Enter that acts a second later", .enterSubmits, body: log,
            "q.onkeydown = e => { if (e.code === 'Enter' && !(fixed && isIMEs(e))) setTimeout(() => sent.append('1'), 1000); };"
        ),
        Twin(
            "an Enter that needs committed text", .enterSubmits, body: log,
            """
            let text = "";
            q.addEventListener("compositionend", () => setTimeout(() => text = q.value, 50));
            q.oninput = () => { if (!q.value) text = ""; };
            q.onkeydown = e => { if (e.key === "Enter" && text && !(fixed && isIMEs(e))) sent.append(text); };
            """),
        Twin(
            "an Enter that needs five characters", .enterSubmits, body: log,
            "q.onkeydown = e => { if (e.key === 'Enter' && q.value.length > 4 && !(fixed && isIMEs(e))) sent.append('1'); };"
        ),
        Twin(
            "an Enter that picks a mention into a new field", .enterSubmits, body: log,
            """
            q.onkeydown = e => {
              if (e.key === "Enter" && q.value.includes("@") && !(fixed && isIMEs(e))) sent.innerHTML += "<input>";
            };
            """),
        Twin(
            "an Enter that only writes an event", .enterSubmits,
            """
            q.onkeydown = e => {
              if (e.key === "Enter" && !(fixed && isIMEs(e))) fetch("/api/events", {method: "POST", body: q.value});
            };
            """),
        Twin(
            "an Escape that slides the field away", .escapeCloses,
            "q.onkeydown = e => { if (e.key === 'Escape' && !(fixed && isIMEs(e))) q.style.translate = '200vw'; };"),
        Twin(
            "a guard for Safari alone", .enterSubmits, body: log,
            """
            const isSafari = navigator.vendor.startsWith("Apple") && !navigator.userAgent.includes("Chrome");
            q.onkeydown = e => { if (e.key === "Enter" && !e.isComposing && !(fixed && isSafari && e.keyCode === 229)) sent.append("1"); };
            """),
        Twin(
            "a Korean arrow that moves twice", .keyActs, in: .korean, body: log,
            "let moves = 0; q.onkeydown = e => { if (e.key === 'ArrowDown' && !(fixed && isIMEs(e))) sent.textContent = ++moves; };"
        ),
        Twin(
            "a Korean Enter that is waited out", .enterSwallowed, in: .korean,
            body: "<textarea id=q></textarea><div id=sent></div>",
            """
            let isResting = false;
            q.addEventListener("compositionend", () => { isResting = !fixed; setTimeout(() => isResting = false, 50); });
            q.onkeydown = e => {
              if (e.key !== "Enter" || isIMEs(e) || isResting) return;
              e.preventDefault();
              sent.append(q.value);
              q.value = "";
            };
            """),
    ]
}

extension PageFaultTests {
    @Test func eachBrokenPageIsCaughtAndItsFixedTwinPasses() async throws {
        let page = try ServedPage()
        for twin in Twin.all {
            for isFixed in [false, true] {
                let found = try await page.diagnose(twin.body, script: "const fixed = \(isFixed);\n" + twin.script) {
                    plan in
                    plan.kinds = [twin.kind]
                    plan.languages = [twin.language]
                    plan.gathersEvidence = false
                }
                #expect(
                    found.faults.map(\.kind) == (isFixed ? [] : [twin.kind]),
                    "\(twin.testDescription), fixed: \(isFixed)")
                #expect(found.untried.isEmpty, "\(twin.testDescription), fixed: \(isFixed)")
            }
        }
    }
}
