import IMECore
import IMEMeasurement
import IMEPolicy

/// Works out a trace's metrics from what was typed, sent and shown.
struct Meter {
    private(set) var traces: [TraceMetrics] = []
    /// The wait for each change in every trace so far, in order; NaN where no answer came.
    private(set) var responses: [Double] = []
    private var metrics = TraceMetrics()
    private var start = 0.0
    private var targetTime = Double.nan
    private var screen = Query.empty
    private var screenHasRows = false
    /// From here on, `responses` holds the times of changes that are still waiting.
    private var firstWaiting = 0
    /// For each of the trace's queries, one past the latest change to it.
    private var latestChange: [Int] = []

    /// In place of the time of a change whose answer was on the screen already, which waits 0.
    private static var alreadyShown: Double { .infinity }

    init(traces traceCount: Int, changes: Int) {
        traces.reserveCapacity(traceCount)
        responses.reserveCapacity(changes)
    }

    mutating func start(at time: Double, queryCount: Int) {
        (metrics, start, targetTime, screen, screenHasRows) = (TraceMetrics(), time, .nan, .empty, false)
        firstWaiting = responses.count
        // What earlier traces left is below `firstWaiting`, so it needs no clearing.
        if latestChange.count < queryCount { latestChange = Array(repeating: 0, count: queryCount * 2) }
    }

    mutating func querySent(failed: Bool) {
        metrics.queries += 1
        if failed { metrics.failedQueries += 1 }
    }

    @inline(__always)
    mutating func textChanged(to query: Query, at now: Double) {
        // Earlier changes keep waiting even then, since nothing new has reached the screen.
        responses.append(query == screen ? Self.alreadyShown : now)
        latestChange[Int(query.id)] = responses.count
    }

    @inline(__always)
    mutating func screenChanged(to query: Query, _ outcome: Outcome, at now: Double) {
        let hasRows = outcome.rowCount > 0
        if screenHasRows && !hasRows && query != .empty { metrics.blanks += 1 }
        if hasRows && metrics.firstResult.isNaN { metrics.firstResult = now - start }
        if !outcome.showsTarget {
            metrics.targetStays = .nan
        } else if metrics.targetStays.isNaN {
            metrics.targetStays = now - start
            if targetTime.isNaN { targetTime = now }
        }
        (screen, screenHasRows) = (query, hasRows)
        answerChanges(before: latestChange[Int(query.id)], at: now)
    }

    mutating func finish(lastText: Query, eventTimes: ArraySlice<Double>) {
        for index in firstWaiting..<responses.count {
            responses[index] = responses[index] == Self.alreadyShown ? 0 : .nan
            if responses[index].isNaN { metrics.slowestResponse = .nan }
        }
        if !targetTime.isNaN {
            metrics.target = targetTime - start
            metrics.keysToTarget = Double(
                eventTimes.partitionPoint { $0 > targetTime + Replayer.sameInstant } - eventTimes.startIndex)
        }
        metrics.endsStale = screen != lastText
        traces.append(metrics)
    }

    @inline(__always)
    private mutating func answerChanges(before end: Int, at now: Double) {
        while firstWaiting < end {
            let wait = max(0, now - responses[firstWaiting])
            responses[firstWaiting] = wait
            if wait > metrics.slowestResponse { metrics.slowestResponse = wait }
            firstWaiting += 1
        }
    }
}
