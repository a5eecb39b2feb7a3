import Foundation
import IMEMatching
import IMEMeasurement
import IMEPolicy

/// Plays one script at a time, jumping from each event to the next once the model has nothing left to run.
@MainActor
final class VirtualPlayer: Player {
    /// A model that has woken this often since its last key will not stop.
    private static let mostWakings = 10_000
    private static let mostWatched = 30
    private static let turn = Duration.milliseconds(50)

    private let harness: Harness
    private let make: ModelSession.Maker
    private let answers: Answers
    /// It goes up as a step starts and as it ends, so the watchdog can tell a step that does not return.
    private let beats = Locked(0)
    private let watchdog: any DispatchSourceTimer
    /// Models kept alive, in case they act later on the wall clock.
    private var watched: [Playing] = []
    private var actsWhileComposing = false
    private var actsAtAll = false
    private var hasCheckedBlocking = false

    init(_ harness: Harness, answers: Answers, make: @escaping ModelSession.Maker) {
        self.harness = harness
        self.make = make
        self.answers = answers
        watchdog = BlockedThread.watch(beats, patience: harness.timeout, message: HarnessError.Cause.blocks.message)
    }

    func play(_ scripts: [Script]) async throws -> [ModelSession] {
        var sessions: [ModelSession] = []
        var lastBreak = ContinuousClock.now
        for script in scripts {
            let playing = try await play(script)
            if !hasCheckedBlocking { try await checkBlocking(playing) }
            sessions.append(playing.session)
            keepIfDoubtful(playing)
            // Other tests need the main thread too.
            guard lastBreak.duration(to: .now) > .milliseconds(3) else { continue }
            await withCheckedContinuation { waiter in DispatchQueue.main.async { waiter.resume() } }
            lastBreak = .now
            try Task.checkCancellation()
            for playing in watched { try playing.session.throwIfFailed() }
        }
        return sessions
    }

    /// Dispatch and `Timer` cannot be seen setting a timer. But a model that uses them looks silent or unfinished, and
    /// acts a little later, so such a model is watched on the wall clock before it is believed.
    func confirm() async throws {
        let looksWrong = !actsWhileComposing || watched.contains { $0.session.looksUnfinished }
        let isWorthWaiting = looksWrong || watched.contains { $0.tasks.areWaiting }
        var remaining = isWorthWaiting ? harness.quietPeriod * (actsAtAll ? 1 : 3) : .zero
        repeat {
            // The wait is counted in turns, since the model has no chance to act while the main thread is held up.
            if remaining > .zero { try await Task.sleep(for: Self.turn) }
            remaining -= Self.turn
            for playing in watched {
                try step(playing.session, as: .betweenSteps) { await playing.session.readRows() }
                if playing.tasks.endedOutside { playing.session.fail(.leftVirtualTime("finished a task")) }
                try playing.session.throwIfFailed()
            }
        } while remaining > .zero
        if let stuck = watched.first(where: { $0.isStuck || ($0.tasks.areWaiting && !actsAtAll) }) {
            throw HarnessError(.stuck, in: stuck.session)
        }
    }

    func close() {
        for playing in watched { playing.session.close() }
        watched = []
        watchdog.cancel()
    }

    private struct Playing {
        let session: ModelSession
        let tasks = TaskCensus()
        /// For each step, whether it left the thread idle for long.
        var stalls: [Bool] = []

        @MainActor var isStuck: Bool {
            !session.openRequests.isEmpty || (tasks.areWaiting && session.looksUnfinished)
        }
    }

    private func play(_ script: Script) async throws -> Playing {
        // Another test library may have displaced a hook since the last script.
        _ = JobQueue.prepare()
        let session = ModelSession(script, harness: harness, answers: answers, timeSource: .virtual(Locked(.zero)))
        var playing = Playing(session: session)
        func act(_ work: @escaping @MainActor () async -> Void) throws {
            playing.stalls.append(try step(session, work))
            try step(session, mustFinish: true) { await session.readRows() }
        }
        do {
            try act { [make] in session.makeModel(make) }
            var moments = script.moments[...]
            var wakings = 0
            while true {
                let soonest = session.agenda.soonest
                if let moment = moments.first, moment.time <= soonest + Observation.sameInstant {
                    if moments.startIndex > 0 { try readTextBack(session) }
                    moments.removeFirst()
                    session.advance(to: moment.time)
                    try act { [tasks = playing.tasks] in await tasks.counting { await session.type(moment) } }
                    wakings = 0
                } else if soonest <= script.end ?? .infinity, let entry = session.agenda.takeNext() {
                    wakings += 1
                    let isEndless = wakings > Self.mostWakings && (moments.isEmpty || entry.time <= session.now)
                    guard !isEndless else { throw HarnessError(.keepsWaking(times: Self.mostWakings), in: session) }
                    if case .answer(let text) = entry.reason { try await fetchAnswer(to: text, for: session) }
                    session.advance(to: entry.time, offset: entry.offset)
                    try act { entry.resume() }
                } else {
                    try readTextBack(session)
                    return playing
                }
            }
        } catch {
            session.close()
            throw error
        }
    }

    /// Virtual time stands still meanwhile, so the backend may take as long as it likes, on any thread.
    private func fetchAnswer(to text: String, for session: ModelSession) async throws {
        guard answers[text] == nil else { return }
        await answers.fetch(text, timeout: harness.timeout)
        try Task.checkCancellation()
        if answers[text] == nil { session.fail(.noAnswer(text, harness.timeout)) }
        try step(session, as: .betweenSteps) { await session.readRows() }
    }

    private func readTextBack(_ session: ModelSession) throws {
        if session.box?.text != nil { try step(session, mustFinish: true) { await session.readTextBack() } }
    }

    /// Runs `work` and all that follows from it at this instant. Returns whether that stalled the thread.
    @discardableResult
    private func step(
        _ session: ModelSession, as phase: ModelSession.Phase = .open, mustFinish: Bool = false,
        _ work: @escaping @MainActor () async -> Void
    ) throws -> Bool {
        var outcome = JobQueue.Outcome.settled
        var finished = false
        session.phase = phase
        _ = beats.add(1)
        let stalls = BlockedThread.stalls {
            outcome = JobQueue.settle {
                await work()
                finished = true
            }
        }
        _ = beats.add(1)
        session.phase = .betweenSteps
        switch outcome {
        case .settled: if mustFinish && !finished { session.fail(.slowReading) }
        case .sleptOnWallClock: session.fail(.sleptOnWallClock)
        case .endless: session.fail(.spins)
        }
        try session.throwIfFailed()
        return stalls
    }

    /// Virtual time repeats exactly, so a model that blocks does so at the same step each time.
    private func checkBlocking(_ first: Playing) async throws {
        hasCheckedBlocking = first.stalls.count > 2
        // Making a model may well wait for a file.
        var suspects = Set(first.stalls.indices.dropFirst().filter { first.stalls[$0] })
        for _ in 0..<4 where !suspects.isEmpty {
            let again = try await play(first.session.script)
            again.session.close()
            suspects.formIntersection(again.stalls.indices.filter { again.stalls[$0] })
        }
        guard !suspects.isEmpty else { return }
        first.session.close()
        throw HarnessError(.blocks, in: first.session)
    }

    private func keepIfDoubtful(_ playing: Playing) {
        let log = playing.session.log
        actsWhileComposing = actsWhileComposing || log.actsWhileComposing
        actsAtAll = actsAtAll || !log.messages.isEmpty || !log.screens.isEmpty
        // A probe is cut off at its end, whatever the model is waiting for.
        let wasCutOff = !playing.session.agenda.entries.isEmpty
        let isDoubtful =
            !actsWhileComposing || playing.tasks.areWaiting || playing.isStuck || playing.session.looksUnfinished
        guard !wasCutOff, watched.count < (isDoubtful ? Self.mostWatched : 3) else { return playing.session.close() }
        watched.append(playing)
    }
}
