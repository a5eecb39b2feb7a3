import IMEMeasurement
import IMEPolicy

/// A corpus as it went in a page.
package struct PageMeasurement: Sendable {
    /// What a run of a page is called, as its policy and as its matcher.
    package static let name = "page"

    package let traces: [Trace]
    package let replays: [PageReplay]
    /// Where the requests that carry the text go.
    private let searchAddresses: Set<String>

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
        searchAddresses = Set(replays.flatMap(\.log.requests).filter { $0.isQuery && $0.carriesText }.map(\.address))
    }

    /// If some of a page's queries carry the text, those that go elsewhere are not its searches.
    func isSearch(_ request: PageLog.Request) -> Bool {
        request.isQuery && (searchAddresses.isEmpty || searchAddresses.contains(request.address))
    }

    package func run(visibleRows: Int, attention: Attention = Attention()) -> Run {
        let attributions = replays.map { ScreenAttribution($0, isSearch: isSearch) }
        let habits = ScreenAttribution.Habits(attributions)
        let observations = traces.indices.map {
            observation(of: traces[$0], replays[$0], attributions[$0].showings(habits), visibleRows: visibleRows)
        }
        return Run(policy: Self.name, matcher: Self.name, observations: observations, attention: attention)
    }

    private func observation(
        of trace: Trace, _ replay: PageReplay, _ showings: [ScreenAttribution.Showing], visibleRows: Int
    ) -> Observation {
        var recording = Recording(trace, visibleRows: visibleRows)
        var numbers: [Int: Int] = [:]
        for (place, request) in replay.log.requests.enumerated() where request.isQuery && !request.wasStopped {
            let number = recording.requested(
                SearchRequest(text: request.text), at: (replay.start + request.time).tidied)
            if request.hasFailed && isSearch(request) { recording.failed(number) }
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
