import IMEJSON
import IMELayout
import IMEMeasurement
import IMESimulation
import IMETrace
import IMEUnicode

extension Report {
    // These bound the page's size, however large the corpus.
    private static let featuredRuns = 4
    private static let playedTraces = 20
    private static let playedSteps = 120
    private static let playedRows = 10
    private static let playedCharacters = 40

    /// One self-contained page. The runs that it features are replayed again for their details.
    package func html(using experiment: Experiment) throws -> String {
        let featured = try experiment.revisit(featuredPositions.map { runs[$0] }, keeping: .metrics)
        let legend = featured.enumerated().map { "<li class=\"series\($0)\">\(name(of: $1).escapedForMarkup)</li>" }
        let code = snippets.map {
            "<h3>\($0.title.escapedForMarkup)</h3>\n<pre>\($0.code.split(separator: "\n").map { String($0).escapedForMarkup }.joined(separator: "\n"))</pre>"
        }
        func paragraphs(_ sentences: [String]) -> String {
            sentences.map { "<p>\($0.escapedForMarkup)</p>" }.joined(separator: "\n")
        }
        return String(decoding: PackageResources.report_html, as: UTF8.self).filling([
            "verdict": paragraphs(verdict), "setting": paragraphs(setting), "legend": legend.joined(),
            "frontier": frontierChart(featuring: featured), "distribution": distributionChart(of: featured),
            "table": table.html + paragraphs([Self.legend]), "snippets": code.joined(separator: "\n"),
            "playback": try playback(of: featured, in: experiment).textForScriptElement,
            "style": String(decoding: PackageResources.report_css, as: UTF8.self),
            "player": String(decoding: PackageResources.player_js, as: UTF8.self),
        ])
    }

    /// The choice, then what people usually compare it with, then whatever else was run.
    private var featuredPositions: [Int] {
        func position(of run: Run?) -> Int? {
            runs.firstIndex { $0.policy == run?.policy && $0.matcher == run?.matcher }
        }
        let best = position(of: sweep?.choice ?? fastest(among: runs)) ?? 0
        let usual = ["commit-only", "live", "debounce:300"].map { policy in
            runs.firstIndex { $0.policy == policy && $0.matcher == runs[best].matcher }
        }
        let otherMatcher = runs.firstIndex { $0.policy == runs[best].policy && $0.matcher != runs[best].matcher }
        var seen = Set<Int>()
        let wanted =
            ([best, position(of: sweep?.timerAlternative), otherMatcher] + usual).compactMap { $0 } + runs.indices
        return Array(wanted.filter { seen.insert($0).inserted }.prefix(Self.featuredRuns))
    }

    /// The traces that go worst for the first run, with each run's screens.
    private func playback(of featured: [Run], in experiment: Experiment) throws -> JSON {
        let badness = featured[0].traces.map { trace in
            (trace.endsStale ? 1 : 0, trace[.target] ?? (trace.missesTarget ? .infinity : 0))
        }
        let worst = Array(badness.indices.sorted { badness[$0] > badness[$1] }.prefix(Self.playedTraces))
        let played = try experiment.revisit(featured, keeping: .playback, traces: worst)
        let traces = worst.indices.map { order in playback(of: played.map { $0.observations[order] }) }
        return ["runs": .array(featured.map { .string(name(of: $0)) }), "traces": .array(traces)]
    }

    private func playback(of observations: [Observation]) -> JSON {
        let (trace, moments) = (observations[0].typing, observations[0].details?.moments ?? [])
        func short(_ text: String) -> JSON {
            .string(String(scalars: text.unicodeScalars.prefix(Self.playedCharacters)))
        }
        let start = moments.first?.time ?? 0
        let end = moments.count > Self.playedSteps ? moments[Self.playedSteps].time : .infinity
        let steps = moments.prefix(Self.playedSteps).map { moment -> JSON in
            let before = String(scalars: moment.field.before.unicodeScalars.suffix(Self.playedCharacters))
            let tokens = ((moment.scope.map { [$0] } ?? []) + moment.tokens).prefix(5).map { short($0.label) }
            return .array([
                .number(moment.time - start), short(moment.cause), .string(before), short(moment.field.marked),
                short(moment.field.after), .array(tokens),
            ])
        }
        let runs = observations.map { history -> JSON in
            let screens = history.shown.filter { $0.screen.time <= end }.prefix(2 * Self.playedSteps).map {
                screen, request, names -> JSON in
                .array([
                    .number(screen.time - start), .array(names.prefix(Self.playedRows).map(short)),
                    .bool(request.isEmpty),
                ])
            }
            let sent = history.sent.filter { $0.time <= end }.prefix(2 * Self.playedSteps).map {
                JSON.number($0.time - start)
            }
            return ["sent": .array(sent), "screens": .array(screens)]
        }
        return [
            "id": short(trace.id), "target": trace.target.map(short) ?? .null, "isCut": .bool(end < .infinity),
            "steps": .array(steps), "runs": .array(runs),
        ]
    }
}
