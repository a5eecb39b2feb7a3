import IMECore
import IMEMeasurement
import IMETrace

/// A corpus as it went in a page.
package struct PageMeasurement: Sendable {
    /// What a run of a page is called, as its policy and as its matcher.
    package static let name = "page"

    package let traces: [Trace]
    package let replays: [PageReplay]

    /// `options` gives the latencies for a trace and its moments.
    package init(
        of site: Site, typing: [(trace: Trace, moments: [Moment])],
        options: @escaping @Sendable (Trace, [Moment]) -> VisitOptions, progress: @escaping @Sendable () -> Void = {}
    ) throws {
        traces = typing.map(\.trace)
        replays = try site.sideBySide(typing) { trace, moments in
            defer { progress() }
            return try site.replay(moments, options(trace, moments))
        }
    }

    package func run(visibleRows: Int, attention: Attention = Attention()) -> Run {
        let needsText = replays.contains { $0.log.requests.contains { $0.isQuery && $0.carriesText } }
        let attributions = replays.map { ScreenAttribution($0, needsText: needsText) }
        let habits = ScreenAttribution.Habits(attributions)
        let observations = traces.indices.map {
            Self.observation(of: traces[$0], replays[$0], attributions[$0].showings(habits), visibleRows: visibleRows)
        }
        return Run(policy: Self.name, matcher: Self.name, observations: observations, attention: attention)
    }

    private static func observation(
        of trace: Trace, _ replay: PageReplay, _ showings: [ScreenAttribution.Showing], visibleRows: Int
    ) -> Observation {
        var recording = Recording(trace, visibleRows: visibleRows)
        var numbers: [Int: Int] = [:]
        for (place, request) in replay.log.requests.enumerated() where request.isQuery && !request.wasStopped {
            let number = recording.requested(
                SearchRequest(text: request.text), at: (replay.start + request.time).tidied)
            if request.failure != nil { recording.failed(number) }
            numbers[place] = number
        }
        if !replay.log.initialRows.isEmpty {
            recording.showed(replay.log.initialRows, answering: SearchRequest(text: ""), at: replay.start)
        }
        var moments = replay.moments[...]
        for showing in showings {
            let time = (replay.start + showing.time).tidied
            while let moment = moments.first, moment.time <= time + Observation.sameInstant {
                recording.typed(moments.removeFirst())
            }
            if let number = showing.request.flatMap({ numbers[$0] }) { recording.answered(number, rows: showing.rows) }
            recording.showed(showing.rows, answering: SearchRequest(text: showing.text), at: time)
        }
        for moment in moments { recording.typed(moment) }
        return recording.observation
    }
}
