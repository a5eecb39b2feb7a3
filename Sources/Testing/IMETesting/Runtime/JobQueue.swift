import Foundation

/// Runs a piece of work, and every task that it starts or wakes, to a standstill: one job at a time, in the order they
/// became ready, on the main thread.
///
/// A job belongs here if a job that belongs here made it ready. That follows work through actors, detached tasks and
/// continuations, and it tells exactly when nothing is left to run, which no amount of yielding can.
final class JobQueue {
    enum Outcome {
        case settled
        case sleptOnWallClock
        /// The jobs kept making more jobs, and what was left of them is abandoned.
        case endless
    }

    /// Far more than a search box needs for one key, and under a second's work.
    private static let mostJobs = 1_000_000

    private static let threadKey = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()
    /// The runtime's name for "no actor in particular".
    private static let anyExecutor = unsafeBitCast((0, 0), to: UnownedSerialExecutor.self)

    private var jobs: [(job: UnownedJob, isMain: Bool)] = []
    private var outcome = Outcome.settled

    /// The queue that the calling thread is running, if any.
    static var current: JobQueue? {
        pthread_getspecific(threadKey).map { Unmanaged<JobQueue>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Call this before `settle`. Returns whether work can be captured on this runtime, which it finds by trying.
    @MainActor static func prepare() -> Bool { RuntimeHooks.install() && passesTrial }

    @MainActor private static let passesTrial: Bool = {
        @MainActor final class Flag { var isSet = false }
        let flag = Flag()
        _ = settle { Task.detached { await MainActor.run { flag.isSet = true } } }
        return flag.isSet
    }()

    @MainActor
    static func settle(_ work: @escaping @MainActor () async -> Void) -> Outcome {
        let queue = JobQueue()
        let outer = pthread_getspecific(threadKey)
        pthread_setspecific(threadKey, Unmanaged.passUnretained(queue).toOpaque())
        defer { withExtendedLifetime(queue) { _ = pthread_setspecific(threadKey, outer) } }
        start(work)
        var next = 0
        while next < queue.jobs.count {
            guard next < mostJobs else { return .endless }
            let (job, isMain) = queue.jobs[next]
            next += 1
            job.runSynchronously(on: isMain ? MainActorStandIn.shared.asUnownedSerialExecutor() : anyExecutor)
        }
        return queue.outcome
    }

    func add(_ job: UnownedJob, isMain: Bool) { jobs.append((job, isMain)) }

    func noteWallClockSleep() { outcome = .sleptOnWallClock }

    /// Not inlined, or the optimiser could look up the main actor's executor before the stand-in takes its place.
    @inline(never)
    private static func start(_ work: @escaping @MainActor () async -> Void) {
        Task { @MainActor in await work() }
    }
}

/// The main actor's executor, for code that runs inside a `JobQueue`. Its jobs still run on the main thread.
final class MainActorStandIn: SerialExecutor {
    static let shared = MainActorStandIn()

    func enqueue(_ job: UnownedJob) {
        if let queue = JobQueue.current { return queue.add(job, isMain: true) }
        DispatchQueue.main.async { job.runSynchronously(on: MainActor.sharedUnownedExecutor) }
    }

    func asUnownedSerialExecutor() -> UnownedSerialExecutor { UnownedSerialExecutor(ordinary: self) }

    func checkIsolated() { dispatchPrecondition(condition: .onQueue(.main)) }
}
