import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Types a few samples on the wall clock, then at the same times on the virtual one, and compares what the page did.
///
/// Each key waits until the page is quiet, since keys that race its timers would differ by chance alone.
struct CrossCheck {
    /// What followed one key.
    private struct Reaction: Equatable {
        let sent: [String]
        let rows: [String]
        /// From the key to the last change of the rows.
        let delay: Double?
    }

    private struct WallRun {
        let log: BoxLog
        let end: Double
        /// How long the page was kept from running.
        let lag: Double
        /// For each key, in milliseconds of the processor.
        let computing: [Double]
    }

    /// Nil if the clocks agree.
    private(set) var disagreement: String?
    private(set) var computingTime: Double?

    /// A busy machine can upset one try, but hardly three with different pauses.
    private static let pauses = [350.0, 550, 850]
    private static let tolerance = 60.0
    private static let computing = (noted: 30.0, tooLong: 100.0)

    init(_ site: Site, samples: [Sample]) throws {
        let results = try samples.parallelMap(waitingThreads: samples.count) { try Self.compare($0, on: site) }
        let times = results.flatMap(\.computing).sorted()
        let median = times.isEmpty ? 0 : times[times.count / 2].rounded()
        computingTime = median >= Self.computing.noted ? median : nil
        disagreement = results.lazy.compactMap(\.disagreement).first
        if disagreement == nil && median >= Self.computing.tooLong {
            disagreement =
                "the page computes for about \(median.plain) ms a key, which the virtual clock counts as no time"
        }
    }

    private static func compare(_ sample: Sample, on site: Site) throws -> (disagreement: String?, computing: [Double])
    {
        var result: (disagreement: String?, computing: [Double]) = (nil, [])
        for pause in pauses {
            let wall = try runOnWall(sample, pause: pause, site: site)
            let virtual = try runVirtually(sample, like: wall, site: site)
            guard try virtual == runVirtually(sample, like: wall, site: site) else {
                return ("typing \(quoted(sample.text)) twice on the virtual clock gave two results", wall.computing)
            }
            // The server's own time, and time that the page was not given, are no fault of the virtual clock.
            let serving = wall.log.messages.map { ($0.answered?.time ?? $0.dueAt) - $0.dueAt }.reduce(0, +)
            let differences = zip(sample.states, zip(reactions(in: wall.log), virtual)).compactMap { state, pair in
                difference(wall: pair.0, virtual: pair.1, slack: tolerance + serving + wall.lag)
                    .map { "after \(quoted(state.text)), the page \($0)" }
            }
            result = (differences.first, wall.computing)
            if differences.isEmpty { break }
        }
        return result
    }

    private static func difference(wall: Reaction, virtual: Reaction, slack: Double) -> String? {
        func listed(_ texts: [String]) -> String { texts.isEmpty ? "nothing" : quoted(texts.joined(separator: ", ")) }
        if wall.sent != virtual.sent {
            return "asked for \(listed(wall.sent)) on the wall clock, but \(listed(virtual.sent)) on the virtual one"
        }
        if wall.rows != virtual.rows {
            return "showed \(listed(wall.rows)) on the wall clock, but \(listed(virtual.rows)) on the virtual one"
        }
        guard let real = wall.delay, let simulated = virtual.delay, abs(real - simulated) > slack else { return nil }
        return
            "took \(real.rounded().plain) ms on the wall clock, but \(simulated.rounded().plain) ms on the virtual one"
    }

    private static func runOnWall(_ sample: Sample, pause: Double, site: Site) throws -> WallRun {
        try site.visit(VisitOptions(clock: .wall)) { page in
            try page.tab.startTimingTheProcessor()
            var computing: [Double] = []
            for (index, step) in sample.steps.enumerated() {
                let before = try page.tab.processorTime()
                try page.press(step, at: 0)
                try page.finish(quiet: index == sample.states.count - 1 ? pause * 2 : pause, longest: 3000)
                computing.append(try page.tab.processorTime() - before)
            }
            return WallRun(
                log: try page.log(), end: try page.ask("now").number ?? 0,
                lag: try page.evaluate("__imesim.clock.lag").number ?? 0,
                computing: computing)
        }
    }

    private static func runVirtually(_ sample: Sample, like wall: WallRun, site: Site) throws -> [Reaction] {
        try site.visit { page in
            for (step, key) in zip(sample.steps, wall.log.keys) { try page.press(step, at: key.typed.time) }
            try page.advance(to: wall.end)
            return reactions(in: try page.log())
        }
    }

    private static func reactions(in log: BoxLog) -> [Reaction] {
        let times = log.keys.map(\.typed.time)
        return zip(times, times.dropFirst() + [.infinity]).map { start, end in
            let searches = log.messages.filter { $0.isQuery && $0.carriesText && (start..<end).contains($0.sent.time) }
            let drawn = log.screens.last { (start..<end).contains($0.shown.time) }
            return Reaction(
                sent: searches.map(\.request.text), rows: log.rows(before: end),
                delay: drawn.map { $0.shown.time - start })
        }
    }
}
