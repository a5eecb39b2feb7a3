import Foundation
import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation

extension Simulation {
    /// Searches with your own async code, one distinct request at a time. Its running time is not the latency.
    /// Await `bench` or `sweep` for the results, since `run` cannot wait for it.
    @_disfavoredOverload
    public init(
        corpus: Corpus, catalog: Catalog? = nil, search: @escaping @Sendable (SearchRequest) async throws -> [String]
    ) {
        self.init(corpus: corpus, backends: [AsyncBackend(search: search)], typing: TypingSettings(catalog: catalog))
    }
}

/// Replay is synchronous. It gets a thread of its own, which may wait for async code without starving it.
final class ReplayThread: Sendable {
    @TaskLocal fileprivate static var current: ReplayThread?

    private let cancellation = Locked((isWanted: false, awaited: Task<Void, Never>?.none))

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
                $0.isWanted = true
                return $0.awaited
            }
            awaited?.cancel()
        }
    }

    fileprivate func wait<Value: Sendable>(for work: @escaping @Sendable () async throws -> Value) throws -> Value {
        let result = Locked(Result<Value, any Error>.failure(CancellationError()))
        let done = DispatchSemaphore(value: 0)
        try cancellation.with { cancellation in
            guard !cancellation.isWanted else { throw CancellationError() }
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

private struct AsyncBackend: Backend {
    let name = "custom"
    let index: SearchIndex? = nil
    let search: @Sendable (SearchRequest) async throws -> [String]

    func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        guard let thread = ReplayThread.current else {
            throw InputError("run cannot wait for an async search; use try await simulation.bench(policies).runs")
        }
        return try requests.map { request in
            let names = try thread.wait { try await search(request) }
            return Answer(names: names.prefix(named).map(\.nfc), count: names.count)
        }
    }
}
