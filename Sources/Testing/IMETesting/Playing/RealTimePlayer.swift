import IMEMeasurement
import IMEPolicy

/// Plays scripts side by side on the wall clock. One loop types every key, wakes every sleeper and reads every screen.
@MainActor
final class RealTimePlayer: Player {
    /// Keys later than this, one time in twenty, get a warning.
    private static let tolerableDelay = 30.0

    private let harness: Harness
    private let make: ModelSession.Maker
    private let answers: Answers
    private var delays: [Double] = []

    init(_ harness: Harness, answers: Answers, make: @escaping ModelSession.Maker) {
        self.harness = harness
        self.make = make
        self.answers = answers
    }

    @MainActor
    private final class Playing {
        let session: ModelSession
        var moments: ArraySlice<Moment>
        var isReading = false
        // From the last key on, in milliseconds.
        var lastPass: Double?
        var sinceLastKey = 0.0
        var lastBusy = 0.0
        var quiet = 0.0
        var eventCount = 0

        init(_ session: ModelSession) {
            self.session = session
            moments = session.script.moments[...]
        }
    }

    func play(_ scripts: [Script]) async throws -> [ModelSession] {
        var all: [Playing] = []
        defer { for playing in all { playing.session.close() } }
        var active: [Playing] = []
        // Started together, the first keys of all the traces would queue behind each other.
        let start = ContinuousClock.now
        let gap = min(Duration.milliseconds(7), .seconds(1) / max(1, scripts.count))
        while all.count < scripts.count || !active.isEmpty {
            let passStart = ContinuousClock.now
            while all.count < scripts.count, start + gap * all.count <= passStart {
                all.append(begin(scripts[all.count]))
                active += all.suffix(1)
            }
            for playing in active { try advance(playing) }
            for playing in active where playing.session.phase == .closed {
                await playing.session.readTextBack()
                try playing.session.throwIfFailed()
            }
            active.removeAll { $0.session.phase == .closed }
            // The models get at least as much of the main thread as the watching takes.
            try await Task.sleep(
                for: min(max(.milliseconds(1), passStart.duration(to: .now)), .milliseconds(10)), tolerance: .zero)
        }
        return all.map(\.session)
    }

    func confirm() {
        let late = delays.count { $0 > Self.tolerableDelay }
        guard late * 20 > delays.count else { return }
        warn(
            "\(late) of \(delays.count.counting("key")) were typed over \(Self.tolerableDelay.plain) ms late, because the "
                + "main thread or the machine was busy, so the times are rough. Run fewer traces, or run this test alone"
        )
    }

    func close() {}

    private func begin(_ script: Script) -> Playing {
        // A model gets a moment to set itself up before its first key.
        let timeSource = AppClock.TimeSource.wall(start: .now + .milliseconds(100))
        let session = ModelSession(script, harness: harness, answers: answers, timeSource: timeSource)
        session.makeModel(make)
        return Playing(session)
    }

    private func advance(_ playing: Playing) throws {
        let session = playing.session
        try session.throwIfFailed()
        if !playing.isReading {
            playing.isReading = true
            Task {
                await session.readRows()
                playing.isReading = false
            }
        }
        let now = session.now
        // A late loop keeps the order of events, and gives each its own turn so that the model can react.
        if let moment = playing.moments.first,
            moment.time <= min(now, session.agenda.soonestTimer + Observation.sameInstant)
        {
            let followsAnother = playing.moments.startIndex > 0
            playing.moments.removeFirst()
            delays.append(now - moment.time)
            Task {
                if followsAnother { await session.readTextBack() }
                await session.type(moment)
            }
        } else {
            wake(session, at: now)
        }
        if playing.moments.isEmpty, try hasEnded(playing, at: now) { session.phase = .closed }
    }

    private func wake(_ session: ModelSession, at now: Double) {
        func isReady(_ entry: Agenda.Entry) -> Bool {
            guard case .answer(let text) = entry.reason else { return entry.time <= now }
            answers.start(text)
            return entry.time <= now && answers[text] != nil
        }
        let ready = session.agenda.entries.filter { isReady($0) }
        guard let first = ready.min(by: { $0.time < $1.time }) else { return }
        session.agenda.take { $0.number == first.number }?.resume()
    }

    private func hasEnded(_ playing: Playing, at now: Double) throws -> Bool {
        let session = playing.session
        // Time in which the main thread was held up gave the model no chance to act, and does not count.
        let step = min(now - (playing.lastPass ?? now), Self.tolerableDelay)
        playing.sinceLastKey += step
        playing.quiet = session.log.entryCount == playing.eventCount ? playing.quiet + step : 0
        playing.lastPass = now
        playing.eventCount = session.log.entryCount
        if let end = session.script.end { return playing.sinceLastKey >= end - session.script.lastTime }

        let quietPeriod = harness.quietPeriod.inMilliseconds
        let isIdle = session.agenda.entries.isEmpty && session.openRequests.isEmpty
        if !isIdle { playing.lastBusy = playing.sinceLastKey }
        let quiet = min(playing.quiet, playing.sinceLastKey - playing.lastBusy)
        if isIdle && quiet > quietPeriod { return quiet > quietPeriod * 3 || !session.looksUnfinished }
        guard playing.sinceLastKey - quiet > harness.timeout.inMilliseconds else { return false }
        let unanswered = session.agenda.entries.compactMap(\.awaitedText).first { answers[$0] == nil }
        if let text = session.openRequests.values.first ?? unanswered, playing.quiet > quietPeriod {
            throw HarnessError(.noAnswer(text, harness.timeout), in: session)
        }
        throw HarnessError(.stillBusy(harness.timeout), in: session)
    }
}
