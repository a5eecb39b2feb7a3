import IMEMeasurement
import IMESimulation
import IMESupport

extension Report {
    /// One self-contained page.
    package func html(featuring details: FeaturedRuns) -> String {
        let featured = details.runs
        let verdict = verdict
        let code = snippets.map { "<h3>\($0.title.escapedForMarkup)</h3>\n" + $0.code.preformatted }
        let steps = verdict.steps.isEmpty ? "" : heading(.whatToDo) + "<ol>\(elements("li", verdict.steps))</ol>"
        let gains = gainsTable.map { heading(.gainsHeading) + "<div class=\"scroll\">\($0.html)</div>" } ?? ""
        // With a plan, the first screen has room for the headline and the steps. The reasons follow the table.
        let reasons = verdict.steps.isEmpty ? [] : Array(verdict.lead.dropFirst())
        let values = [
            "lang": language.rawValue, "waits": waits, "verdict": elements("p", verdict.lead.dropLast(reasons.count)),
            "steps": steps, "gains": gains + elements("p", reasons), "glossary": glossary(of: featured),
            "details": elements("p", verdict.details), "setting": elements("p", [setting]),
            "key": featured.enumerated().map { "<li class=\"series\($0)\">\(markup(name(of: $1)))</li>" }.joined(),
            "frontierSVG": frontierChart(featuring: featured), "distributionSVG": distributionChart(of: featured),
            "table": table.html, "tableNote": elements("p", [legend]), "snippets": code.joined(separator: "\n"),
            "moreIsHidden": featured.count > 2 ? "" : "hidden",
            "playback": playback(of: details).textForScriptElement,
            "style": String(decoding: PackageResources.report_css, as: UTF8.self),
            "player": String(decoding: PackageResources.player_js, as: UTF8.self),
        ]
        let labels = Dictionary(uniqueKeysWithValues: LabelLine.allCases.map { ("label.\($0)", markup($0())) })
        return String(decoding: PackageResources.report_html, as: UTF8.self).filling(
            values.merging(labels) { own, _ in own })
    }

    /// The two figures that the page opens with.
    private var waits: String {
        guard let today = advice.gains?.today, let plan = advice.plan, hasTargets else { return "" }
        func figure(_ label: LabelLine, _ run: Run, series: Int) -> String {
            let cost = LabelLine.requestsASearch(["queries": typist.queriesText(of: run)])
            return "<div class=\"series\(series)\">\(markup(label()))<b>\(typist.timeText(of: run))</b>"
                + "<span class=\"note\">\(markup(cost))</span></div>"
        }
        return figure(.waitToday, today, series: 0) + figure(.waitPossible, plan, series: 1)
    }

    private func glossary(of featured: [Run]) -> String {
        var seen = Set<String>()
        let entries =
            featured.map { ($0.policy, $0.policyInPlainWords) } + featured.map { ($0.matcher, $0.matcherInPlainWords) }
        return entries.filter { seen.insert($0.0).inserted }.map {
            "<dt>\($0.escapedForMarkup)</dt><dd>\(markup($1))</dd>"
        }
        .joined(separator: "\n")
    }

    private func markup(_ phrase: Phrase) -> String { phrase.text(in: language).escapedForMarkup }

    private func heading(_ line: LabelLine) -> String { elements("h2", [line()]) }

    private func elements(_ tag: String, _ phrases: [Phrase]) -> String {
        phrases.map { "<\(tag)>\(markup($0))</\(tag)>\n" }.joined()
    }
}

extension String {
    /// Code as a `<pre>` element. It is escaped line by line, since escaping would spell out a newline too.
    var preformatted: String {
        "<pre>\(split(separator: "\n").map { String($0).escapedForMarkup }.joined(separator: "\n"))</pre>"
    }
}
