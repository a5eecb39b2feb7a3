import IMEPolicy

extension Site {
    /// What may make the figures mislead, each with the settings that would mend it.
    package func doubts(about measured: PageMeasurement) -> [InputError] {
        let requests = measured.replays.flatMap(\.log.requests)
        let doubts = [
            Self.brokenTyping(measured), Self.strayQueries(requests, in: measured), Self.failures(requests),
            Self.stopped(requests, acts: measured.replays.flatMap(\.log.acts)), Self.unseenTargets(measured),
            unmatchedFilter(requests), unfinishedWork,
            measured.replays.contains(where: \.log.showsRows) ? nil : settings.rows.map { missingRows($0, likely: []) },
        ]
        return doubts.compactMap { $0 }.map { InputError(redacting($0.cause), settings: $0.settings) }
    }

    private static func brokenTyping(_ measured: PageMeasurement) -> InputError? {
        let broken = zip(measured.traces, measured.replays).compactMap { trace, replay in
            replay.mismatch.map { (trace.id, $0) }
        }
        guard let (id, first) = broken.first else { return nil }
        let found = first.found.map { "held \(quoted($0))" } ?? "was gone"
        return InputError(
            "the page changed the field in \(broken.count.counting("trace")): in \(quoted(id)) it \(found) after \(quoted(first.typed)) was typed. An audit says why"
        )
    }

    private static func strayQueries(_ requests: [PageLog.Request], in measured: PageMeasurement) -> InputError? {
        let queries = requests.filter { $0.isQuery && !$0.wasStopped }
        let stray = queries.filter { !measured.isSearch($0) }
        guard let first = stray.first else { return nil }
        return InputError(
            "\(stray.count) of the \(queries.count) requests counted as queries do not carry the text, such as \(first.address)",
            settings: ["requests"])
    }

    private static func failures(_ requests: [PageLog.Request]) -> InputError? {
        let failed = requests.filter { $0.isQuery && $0.failure != nil }
        return failed.first.map {
            InputError(
                "\(failed.count.counting("request")) of the page failed, such as \($0.address): \($0.failure ?? "")")
        }
    }

    private static func stopped(_ requests: [PageLog.Request], acts: [PageLog.Act]) -> InputError? {
        let attempts =
            requests.filter(\.wasStopped).map { "\($0.method) \($0.address)" }
            + acts.filter { [.navigation, .popup].contains($0.kind) }.map { String($0.detail.prefix { $0 != "?" }) }
        return attempts.first.map {
            InputError(
                "stopped \(attempts.count.counting("attempt")) to leave the page or to write after an Enter, such as \($0)"
            )
        }
    }

    private static func unseenTargets(_ measured: PageMeasurement) -> InputError? {
        var example: InputError?
        for (trace, replay) in zip(measured.traces, measured.replays) {
            guard let target = trace.target else { continue }
            let rows = replay.log.screens.flatMap(\.rows)
            if rows.contains(target) { return nil }
            example =
                example
                ?? rows.last { $0.contains(target) }.map {
                    InputError(
                        "no row's name is a target, though \(quoted($0)) holds \(quoted(target))", settings: ["rowName"]
                    )
                }
        }
        return example
    }

    private func unmatchedFilter(_ requests: [PageLog.Request]) -> InputError? {
        guard let text = settings.requests, !requests.contains(where: \.isQuery),
            let search = requests.first(where: \.carriesText)
        else { return nil }
        return InputError(
            "no request's URL contains \(quoted(text)); the text went to \(search.address)", settings: ["requests"])
    }

    private var unfinishedWork: InputError? {
        guard let first = knowledge.with({ $0.endless.min() }) else { return nil }
        return InputError(
            "gave up waiting for \(first); if the search depends on it, the times are wrong",
            settings: ["pageTimeout"] + (clock == .virtual ? ["realTime"] : []))
    }
}
