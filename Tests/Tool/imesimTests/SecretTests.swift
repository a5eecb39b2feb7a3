import IMESupport
import TestSupport
import Testing

@Suite(.serialized, .blocking) struct PrintedSecrets {
    @Test func theHintAfterAFailedCheckHoldsNoKey() throws {
        let service = MockService { _ in .init(#"[{"name":"りんご"}]"#) }
        let check = "API=\(service.url) imesim check --policy live --backend '${API}/?q={query}&api_key=KEY123'"
        let run = try Shell(
            "\(check) --latency 10 --update >/dev/null && \(check) --latency 900 --junit j.xml; cat j.xml")
        #expect(run.output.contains("${API}/?q={query}&api_key=…") && !(run.output + run.errors).contains("KEY123"))
    }

    @Test func aShortHeaderIsLeftOutOfTheHintAndSpoilsNoPolicy() throws {
        let service = MockService { _ in .init(#"[{"name":"りんご"}]"#) }
        let check =
            "imesim check --policy debounce:100 --backend '\(service.url)/?q={query}&key_id=abc' --backend-header 'X-Wait: 100'"
        let run = try Shell("\(check) --latency 10 --update >/dev/null && \(check) --latency 900")
        #expect(["key_id=…'", "'X-Wait: …'", "--policy debounce:100"].allSatisfy(run.output.contains), "\(run.output)")
    }

    @Test func aReplyThatEchoesAKeyIsNotQuoted() throws {
        let service = MockService { _ in .init(#"[{"title":"a","s3cret":1}]"#) }
        let run = try Shell(
            "KEY=s3cret imesim bench --policy live --backend '\(service.url)/?q={query}' --backend-header 'X-Key: ${KEY}'"
        )
        #expect(run.status == 3 && run.errors.contains("only: title, …"), "\(run.errors)")
    }

    @Test func theJSONOfSearchHoldsNoKey() throws {
        let run = try Shell("imesim search --json 'https://localhost/?token=abcdef123456'")
        #expect(run.output.contains("token=…") && !run.output.contains("abcdef123456"), "\(run.output)")
    }

    @Test(.enabled(if: Outside.has("chromium"), "needs chromium"))
    func everyCommandGivesAPageTheSameFiguresAndHidesItsSecrets() throws {
        let page = """
            <!doctype html><meta charset=utf-8><input id=q><ul></ul><script>
            const stations = [["東京駅", "とうきょうえき"], ["京都", "きょうと"], [new URL(location).searchParams.get("t"), "と"]];
            q.oninput = () => document.querySelector("ul").innerHTML = stations
              .filter(row => q.value && row.some(cell => cell?.includes(q.value))).map(row => `<li>${row[0]} (${row[1]})`).join("");
            </script>
            """
        let service = MockService { _ in .init(page, headers: ["Content-Type: text/html"]) }
        let scratch = try Scratch()
        try scratch.write("rows.csv", "name,reading\n東京駅,とうきょうえき\n京都,きょうと\n")
        try Shell("imesim synth --catalog rows.csv --count 3 > c.jsonl", in: scratch)
        let options = "--catalog rows.csv --corpus c.jsonl --input '#q' --rows li --json"
        let hidden = try Shell(
            "AREA=京 T=t0k%2Fen imesim bench --page '\(service.url)/?a=${AREA}&t=${T}' \(options) --html r.html",
            in: scratch)
        let audit = try Shell("imesim audit '\(service.url)/?t=other' \(options)", in: scratch)
        let benched = try #require(hidden.json()["runs"]?.array?.first?["summary"])
        #expect(try benched.text == audit.json()["page"]?["summary"]?.text)
        #expect(benched["target_ms"]?["missing"]?.number == 0 && benched["ends_stale"]?.number == 0)
        #expect(try scratch.read("r.html").contains("東京駅") && !scratch.read("r.html").contains("t0k"))
    }

    @Test func theAdviceIsTheSameInEveryFormat() throws {
        let headline = try #require(Shell("imesim bench --json").json()["verdict"]?.array?.first?.string)
        #expect(
            try Shell("imesim bench").output.filter { !$0.isWhitespace }.contains(headline.filter { !$0.isWhitespace }))
    }
}
