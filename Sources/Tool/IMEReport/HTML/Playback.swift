import IMEMatching
import IMEMeasurement
import IMESimulation
import IMESupport

extension Report {
    // These bound the page's size, however large the corpus.
    private static let playedSteps = 120
    private static let playedRows = 10
    private static let playedCharacters = 40

    /// What the player shows.
    func playback(of featured: FeaturedRuns) -> JSON {
        let titles = featured.runs.map { run -> JSON in
            let role: LabelLine? =
                advice.gains.flatMap {
                    run.isSame(as: $0.today) ? .today : advice.plan?.isSame(as: run) == true ? .after : nil
                }
            return .string((role.map { $0.text(in: language) + ": " } ?? "") + name(of: run).text(in: language))
        }
        let labels: [LabelLine] = [.play, .pause, .typical, .worst, .startOnly, .noResults, .sentSoFar]
        return [
            "runs": .array(titles), "traces": .array(featured.searches.map(playback)),
            "labels": .object(labels.map { ("\($0)", .string($0.text(in: language))) }),
        ]
    }

    private func playback(of observations: [Observation]) -> JSON {
        let trace = observations[0].typing
        let moments = observations[0].details?.moments ?? []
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
