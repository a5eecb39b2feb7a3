import IMECatalog
import IMEPolicy
import IMESimulation
import IMESupport

/// Lines that run a policy on a web page, with the package that `imesim ship` writes.
struct WebSnippet {
    private let policy: Policy
    private let isKeyed: Bool
    private let visibleRows: Int

    /// `isKeyed` is for a backend that is asked by search keys, and not for the text as it stands.
    init(_ policy: Policy, isKeyed: Bool, visibleRows: Int) {
        self.policy = policy
        self.isKeyed = isKeyed
        self.visibleRows = visibleRows
    }

    var code: String {
        let backend =
            isKeyed
            ? "/search gives up to `limit` rows, [{name, reading}], by the keys that `imesim keys` stores."
            : "/search is your search as it stands, and gives [{name}]."
        return """
            // In a module, after `imesim ship --out imesim`, for <input id="search"> and <ul id="rows">.
            // \(backend)
            import {attachSearch} from "./imesim/imesim.js";
            attachSearch(document.querySelector("#search"), {
              policy: \(JSON.string(policy.description).text),\(visibleRows == 10 ? "" : "\n  visible: \(visibleRows),")
              async search({\(isKeyed ? "keys" : "text"), limit, signal}) {
                const query = new URLSearchParams({\(isKeyed ? #"keys: keys.join(" ")"# : "q: text"), limit});
                const reply = await fetch("/search?" + query, {signal});
                if (!reply.ok) throw new Error("HTTP " + reply.status);
                return reply.json();
              },
              show: (rows) => document.querySelector("#rows").replaceChildren(...rows.slice(0, \(visibleRows)).map(
                (row) => Object.assign(document.createElement("li"), {textContent: row.name}))),
            });
            """
    }
}

extension Report {
    /// The package narrows only as `ime` matches, so a policy that narrowed another matcher's rows gets keys too.
    func webSnippet(for policy: Policy, matcher name: String) -> Snippet {
        let matcher = Matcher(rawValue: name)
        let isIME = matcher.map { $0 == .ime } ?? simulation.backends[0].isKeyed
        let isKeyed = isIME || matcher == .imeToggle || (matcher != nil && policy.plan.narrows)
        let line: SnippetLine = isKeyed && !isIME ? .webWithOtherMatcher : .web
        return Snippet(
            title: line.text(in: language, ["policy": policy.description, "matcher": name]), language: "js",
            code: WebSnippet(policy, isKeyed: isKeyed, visibleRows: simulation.visibleRows).code)
    }
}
