import Foundation
import IMESupport
import TestSupport
import Testing

/// A page that searches three fruits after a pause, with no server.
private func page(pausing delay: Int) -> String {
    """
    <!doctype html><meta charset="utf-8"><input type="search"><ul></ul><script>
    let timer;
    oninput = ({target}) => { clearTimeout(timer); timer = setTimeout(() => {
      const names = ["りんご", "あおりんご", "<b>りんご</b>"].filter(name => target.value && name.includes(target.value));
      document.querySelector("ul").replaceChildren(...names.map(name => Object.assign(document.createElement("li"), {textContent: name})));
    }, \(delay)); };
    </script>
    """
}

private func folder() throws -> Scratch {
    let scratch = try Scratch()
    try scratch.write("quick.html", page(pausing: 50))
    try scratch.write("slow.html", page(pausing: 250))
    let events = [("r", "ｒ"), ("i", "り"), ("n", "りｎ")].enumerated().map {
        #"{"t":\#($0 * 300),"key":"\#($1.0)","marked":"\#($1.1)"}"#
    }
    try scratch.write("c.jsonl", #"{"id":"ringo","target":"りんご","events":[\#(events.joined(separator: ","))]}"#)
    return scratch
}

extension Commands {
    @Test(.enabled(if: Outside.has("chromium"), "needs chromium"))
    func aPageIsHeldToItsBaselineWithPoliciesBesideIt() throws {
        let scratch = try folder()
        let check = "imesim check --corpus c.jsonl --baseline b.json"
        let first = try Shell("\(check) --page quick.html --policy live --update --json --html r.html", in: scratch)
        #expect(first.errors.contains(#"Using --input 'input[type="search"]' --rows 'body > ul > li'"#))
        let runs = try first.json()["runs"]?.array ?? []
        #expect(runs.map { $0["policy"]?.string } == ["page", "live"])
        #expect(runs.first?["summary"]?["target_ms"]?["p50"]?.number == 350)
        #expect(try scratch.read("r.html").contains("あおりんご") && !scratch.read("r.html").contains("<b>りんご"))

        let slower = try Shell("\(check) --page slow.html --rows li", in: scratch)
        #expect(slower.status == 1 && slower.output.contains("--page slow.html"), "\(slower.output)\(slower.errors)")
        let forgotten = try Shell(check, in: scratch)
        #expect(forgotten.status == 2 && forgotten.errors.contains("--page"))
    }

    @Test(.enabled(if: Outside.has("chromium"), "needs chromium"), arguments: ["INT", "KILL"])
    func noBrowserOrProfileIsLeftBehind(signal: String) throws {
        let run = try Shell(
            """
            mkdir tmp; set -m
            TMPDIR=$PWD/tmp imesim bench --page quick.html --real-time & job=$!
            running() { pgrep -f -- "--user-data-dir=$PWD/[t]mp" | wc -l; }
            for try in $(seq 300); do [ $(running) -gt 1 ] && echo started && break; sleep 0.1; done
            kill -\(signal) $job; wait $job
            for try in $(seq 100); do [ $(running) = 0 -a -z "$(ls -A tmp)" ] && echo clean && break; sleep 0.1; done
            """, in: folder())
        #expect(run.output == "started\nclean\n")
    }

    @Test(arguments: [
        ("--rows li", 2, "--rows needs --page"), ("--page quick.html --input ''", 2, "--input needs a value"),
        ("--page quick.html --cookie a=b", 2, "takes no cookie"),
        ("--page absent.html", 2, "a file that exists"), ("--page quick.html --browser ./absent", 3, "(--browser)"),
    ])
    func aPageThatCannotBeOpenedGetsItsStatus(options: String, status: Int, message: String) throws {
        let run = try Shell("imesim bench \(options)", in: folder())
        #expect(run.status == status && run.errors.contains(message), "\(run.errors)")
    }
}
