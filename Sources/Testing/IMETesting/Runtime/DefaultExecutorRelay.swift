// Swift 6.3 hands `Task.yield()` and `Task.sleep` straight to its default executor, past the hooks. The interface for
// replacing that executor is experimental and changes between releases, so it is used only where it was tried.
#if os(Linux) && compiler(>=6.3) && !compiler(>=6.4)
    @_spi(ExperimentalCustomExecutors) @_spi(ExperimentalScheduling) import _Concurrency

    /// Stands in front of the runtime's default executor, and passes on all that does not come from a `JobQueue`.
    final class DefaultExecutorRelay: TaskExecutor, SchedulingExecutor {
        private enum Factory: ExecutorFactory {
            static let mainExecutor = MainActor.executor
            static let defaultExecutor: any TaskExecutor = DefaultExecutorRelay()
        }

        private static let original = Task.defaultExecutor
        private static let scheduler = original as? any SchedulingExecutor
        private static let installation: Void = {
            if scheduler != nil { _createExecutors(factory: Factory.self) }
        }()

        static func install() { installation }

        func enqueue(_ job: consuming ExecutorJob) {
            guard let queue = JobQueue.current else { return Self.original.enqueue(job) }
            queue.add(UnownedJob(job), isMain: false)
        }

        func enqueue<C: Clock>(_ job: consuming ExecutorJob, after delay: C.Duration, tolerance: C.Duration?, clock: C)
        {
            JobQueue.current?.noteWallClockSleep()
            Self.scheduler?.enqueue(job, after: delay, tolerance: tolerance, clock: clock)
        }

        func enqueue<C: Clock>(_ job: consuming ExecutorJob, at instant: C.Instant, tolerance: C.Duration?, clock: C) {
            JobQueue.current?.noteWallClockSleep()
            Self.scheduler?.enqueue(job, at: instant, tolerance: tolerance, clock: clock)
        }
    }
#else
    enum DefaultExecutorRelay {
        static func install() {}
    }
#endif
