import Foundation

/// The two places where Swift's concurrency runtime lets a library decide where a job goes.
///
/// They are process-wide, so each asks whether the calling thread is inside a `JobQueue`, and otherwise does what the
/// runtime would have done. Tests running in parallel see no difference.
@MainActor
enum RuntimeHooks {
    fileprivate typealias Enqueue = @convention(c) (UnsafeRawPointer) -> Void
    fileprivate typealias EnqueueHook = @convention(c) (UnsafeRawPointer, Enqueue) -> Void
    /// An executor is two words. A C function can return only a C type, and this one comes back in the same registers.
    private typealias Executor = ldiv_t
    private typealias MainExecutorHook = @convention(c) (@convention(c) () -> Executor) -> Executor

    private static let enqueueSlot = slot(named: "swift_task_enqueueGlobal_hook")
    private static let mainExecutorSlot = slot(named: "swift_task_getMainExecutor_hook")
    private nonisolated static let enqueueHook: EnqueueHook = { job, original in
        if let queue = JobQueue.current { return queue.add(unsafeBitCast(job, to: UnownedJob.self), isMain: false) }
        if let displacedHook { displacedHook(job, original) } else { original(job) }
    }
    private nonisolated static let mainExecutorHook: MainExecutorHook = { original in
        guard JobQueue.current != nil else { return original() }
        return unsafeBitCast(MainActorStandIn.shared.asUnownedSerialExecutor(), to: Executor.self)
    }

    /// Returns whether the runtime has both hooks. They stay in place, since another thread may be about to call one.
    /// Other test libraries set and clear the first, so it is worth calling again.
    static func install() -> Bool {
        guard let enqueueSlot, let mainExecutorSlot else { return false }
        let ours = unsafeBitCast(enqueueHook, to: UnsafeRawPointer.self)
        if enqueueSlot.pointee != ours {
            displacedHook = enqueueSlot.pointee.map { unsafeBitCast($0, to: EnqueueHook.self) }
            enqueueSlot.pointee = ours
        }
        if mainExecutorSlot.pointee == nil {
            mainExecutorSlot.pointee = unsafeBitCast(mainExecutorHook, to: UnsafeRawPointer.self)
        }
        DefaultExecutorRelay.install()
        return true
    }

    private static func slot(named name: String) -> UnsafeMutablePointer<UnsafeRawPointer?>? {
        dlsym(dlopen(nil, RTLD_LAZY), name)?.assumingMemoryBound(to: UnsafeRawPointer?.self)
    }
}

nonisolated(unsafe) private var displacedHook: RuntimeHooks.EnqueueHook?
