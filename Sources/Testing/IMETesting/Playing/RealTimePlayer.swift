import IMEMeasurement
import IMEPolicy

/// Plays scripts side by side on the wall clock. One loop types every key, wakes every sleeper and reads every screen.
@MainActor
final class RealTimePlayer: Player {
    /// Keys later than this, one time in twenty, get a warning.
    private static let tolerableDelay = 30.0

    private let harness: Harness
    private let make: Sitting.Maker
    private let answers: Answers
    private var delays: [Double] = []

    init(_ harness: Harness, answers: Answers, make: @escaping Sitting.Maker) {
        (self.harness, self.make, self.answers) = (harness, make, answers)
    }

    @MainActor
    private final class Playing {
        let sitting: Sitting
        var moments: ArraySlice<Moment>
        var isReading = false
        // From the last key on, in milliseconds.
        var lastPass: Double?
        var sinceLastKey = 0.0
        var lastBusy = 0.0
        var quiet = 0.0
        var eventCount = 0

        init(_ sitting: Sitting) { (self.sitting, moments) = (sitting, sitting.script.moments[...]) }
    }

    func play(_ scripts: [Script]) async throws -> [Log] {
        var all: [Playing] = []
        defer { for playing in all { playing.sitting.close() } }
        var active: [Playing] = []
        // Started together, the first keys of all the traces would queue behind each other.
        let (start, gap) = (ContinuousClock.now, min(Duration.milliseconds(7), .seconds(1) / max(1, scripts.count)))
        while all.count < scripts.count || !active.isEmpty {
            let passStart = ContinuousClock.now
            while all.count < scripts.count, start + gap * all.count <= passStart {
                all.append(begin(scripts[all.count]))
                active += all.suffix(1)
            }
            for playing in active { try advance(playing) }
            for playing in active where playing.sitting.phase == .closed {
                await playing.sitting.readTextBack()
                try playing.sitting.check()
            }
            active.removeAll { $0.sitting.phase == .closed }
            // The models get at least as much of the main thread as the watching takes.
            try await Task.sleep(
                for: min(max(.milliseconds(1), passStart.duration(to: .now)), .milliseconds(10)), tolerance: .zero)
        }
        return all.map(\.sitting.log)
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
        let hand = AppClock.Hand.wall(start: .now + .milliseconds(100))
        let sitting = Sitting(script, harness: harness, answers: answers, hand: hand)
        sitting.makeModel(make)
        return Playing(sitting)
    }

    private func advance(_ playing: Playing) throws {
        let sitting = playing.sitting
        try sitting.check()
        if !playing.isReading {
            playing.isReading = true
            Task {
                await sitting.look()
                playing.isReading = false
            }
        }
        let now = sitting.now
        // A late loop keeps the order of events, and gives each its own turn so that the model can react.
        if let moment = playing.moments.first,
            moment.time <= min(now, sitting.agenda.soonestTimer + Observation.sameInstant)
        {
            let followsAnother = playing.moments.startIndex > 0
            playing.moments.removeFirst()
            delays.append(now - moment.time)
            Task {
                if followsAnother { await sitting.readTextBack() }
                await sitting.type(moment)
            }
        } else {
            wake(sitting, at: now)
        }
        if playing.moments.isEmpty, try hasEnded(playing, at: now) { sitting.phase = .closed }
    }

    private func wake(_ sitting: Sitting, at now: Double) {
        func isReady(_ entry: Agenda.Entry) -> Bool {
            guard case .answer(let text) = entry.reason else { return entry.time <= now }
            answers.start(text)
            return entry.time <= now && answers[text] != nil
        }
        let ready = sitting.agenda.entries.filter(isReady)
        guard let first = ready.min(by: { $0.time < $1.time }) else { return }
        sitting.agenda.take { $0.number == first.number }?.resume()
    }

    private func hasEnded(_ playing: Playing, at now: Double) throws -> Bool {
        let sitting = playing.sitting
        // Time in which the main thread was held up gave the model no chance to act, and does not count.
        let step = min(now - (playing.lastPass ?? now), Self.tolerableDelay)
        playing.sinceLastKey += step
        playing.quiet = sitting.log.events.count == playing.eventCount ? playing.quiet + step : 0
        (playing.lastPass, playing.eventCount) = (now, sitting.log.events.count)
        if let end = sitting.script.end { return playing.sinceLastKey >= end - sitting.script.lastTime }

        let quietPeriod = harness.quietPeriod.inMilliseconds
        let isIdle = sitting.agenda.entries.isEmpty && sitting.openRequests.isEmpty
        if !isIdle { playing.lastBusy = playing.sinceLastKey }
        let quiet = min(playing.quiet, playing.sinceLastKey - playing.lastBusy)
        if isIdle && quiet > quietPeriod { return quiet > quietPeriod * 3 || !sitting.log.looksUnfinished }
        guard playing.sinceLastKey - quiet > harness.timeout.inMilliseconds else { return false }
        let unanswered = sitting.agenda.entries.compactMap(\.awaitedText).first { answers[$0] == nil }
        if let text = sitting.openRequests.values.first ?? unanswered, playing.quiet > quietPeriod {
            throw HarnessError(.noAnswer(text, harness.timeout), in: sitting)
        }
        throw HarnessError(.stillBusy(harness.timeout), in: sitting)
    }
}
