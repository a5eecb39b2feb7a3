import Foundation
import Testing

/// Runs a test on threads of its own. The runner has only one for each core, and a test that waits for a browser would
/// keep the other tests from them.
package struct Blocking: TestTrait, SuiteTrait, TestScoping {
    @available(macOS 15, iOS 18, *)
    private final class OwnThreads: TaskExecutor {
        static let shared = OwnThreads()

        func enqueue(_ job: UnownedJob) {
            Thread.detachNewThread { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
        }
    }

    package var isRecursive: Bool { true }

    package func provideScope(for test: Test, testCase: Test.Case?, performing work: @Sendable () async throws -> Void)
        async throws
    {
        guard #available(macOS 15, iOS 18, *) else { return try await work() }
        try await withTaskExecutorPreference(OwnThreads.shared, operation: work)
    }
}

extension Trait where Self == Blocking {
    package static var blocking: Blocking { Blocking() }
}
