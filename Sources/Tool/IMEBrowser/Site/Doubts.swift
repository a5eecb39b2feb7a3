import IMEMeasurement
import IMEPolicy

extension Site {
    /// What may make the figures mislead, each with the settings that would mend it.
    package func doubts(about logs: [BoxLog], read run: Run) -> [InputError] {
        let requests = logs.flatMap(\.messages)
        return [
            Self.brokenTyping(in: logs, of: run), Self.strayQueries(requests), Self.failures(requests),
            Self.stopped(requests, acts: logs.flatMap(\.acts).map(\.effect)), Self.unseenTargets(in: run),
            unmatchedFilter(requests), unfinishedWork,
            logs.contains(where: \.showsRows) ? nil : settings.rows.map { missingRows($0, likely: []) },
        ].compactMap { $0 }
    }

    private static func brokenTyping(in logs: [BoxLog], of run: Run) -> InputError? {
        let broken = zip(run.traces, logs).compactMap { trace, log in
            zip(log.moments, log.texts).first { $0.field.text != $1 }.map {
                (id: trace.id, typed: $0.field.text, found: $1)
            }
        }
        guard let first = broken.first else { return nil }
        let found = first.found.map { "held \(quoted($0))" } ?? "was gone"
        return InputError(
            "the page changed the field in \(broken.count.counting("trace")): in \(quoted(first.id)) it \(found) after \(quoted(first.typed)) was typed. An audit says why"
        )
    }

    private static func strayQueries(_ requests: [BoxLog.Message]) -> InputError? {
        let queries = requests.filter { $0.isQuery && !$0.wasStopped }
        let stray = queries.filter { !$0.isSearch }
        guard let first = stray.first else { return nil }
        return InputError(
            "\(stray.count) of the \(queries.count) requests counted as queries do not look like searches, such as \(first.address)",
            settings: ["requests"])
    }

    private static func failures(_ requests: [BoxLog.Message]) -> InputError? {
        let failed = requests.filter { $0.isQuery && $0.failure != nil }
        return failed.first.map {
            InputError(
                "\(failed.count.counting("request")) of the page failed, such as \($0.address): \($0.failure ?? "")")
        }
    }

    private static func stopped(_ requests: [BoxLog.Message], acts: [Effect]) -> InputError? {
        let attempts =
            requests.filter(\.wasStopped).map { "\($0.method) \($0.address)" }
            + acts.filter { $0.kind == .navigated }.map(\.detail)
        return attempts.first.map {
            InputError(
                "stopped \(attempts.count.counting("attempt")) to leave the page or to write after an Enter, such as \($0)"
            )
        }
    }

    private static func unseenTargets(in run: Run) -> InputError? {
        guard run.medianTime == nil else { return nil }
        for seen in run.observations {
            guard let target = seen.typing.target,
                let row = seen.shown.flatMap(\.names).last(where: { $0.contains(target) })
            else { continue }
            return InputError(
                "no row's name is a target, though \(quoted(row)) holds \(quoted(target))", settings: ["rowName"])
        }
        return nil
    }

    private func unmatchedFilter(_ requests: [BoxLog.Message]) -> InputError? {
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
