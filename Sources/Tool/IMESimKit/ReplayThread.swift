import Foundation
import IMEMatching

/// Replay is synchronous, so it gets a thread of its own. That thread can block on a user's async search without
/// holding up the threads that the search itself needs.
final class ReplayThread: Sendable {
    @TaskLocal static var current: ReplayThread?

    private let cancellation = Locked((isRequested: false, awaited: Task<Void, Never>?.none))

    static func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
        let thread = ReplayThread()
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { waiter in
                Thread.detachNewThread {
                    waiter.resume(with: Result { try $current.withValue(thread, operation: work) })
                }
            }
        } onCancel: {
            let awaited = thread.cancellation.with {
                $0.isRequested = true
                return $0.awaited
            }
            awaited?.cancel()
        }
    }

    func wait<Value: Sendable>(for work: @escaping @Sendable () async throws -> Value) throws -> Value {
        let result = Locked(Result<Value, any Error>.failure(CancellationError()))
        let done = DispatchSemaphore(value: 0)
        try cancellation.with { cancellation in
            guard !cancellation.isRequested else { throw CancellationError() }
            cancellation.awaited = Task.detached {
                defer { done.signal() }
                do {
                    let value = try await work()
                    result.with { $0 = .success(value) }
                } catch {
                    result.with { $0 = .failure(error) }
                }
            }
        }
        done.wait()
        return try result.with { try $0.get() }
    }
}
