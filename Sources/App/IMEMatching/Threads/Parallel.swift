import Foundation

extension RandomAccessCollection where Self: Sendable, Index == Int {
    /// `map` on every core. The result, and which error is thrown, do not depend on the number of threads.
    /// `IMESIM_THREADS` caps that number. Work that mostly waits names its own number in `waitingThreads`.
    package func parallelMap<Output: Sendable, Failure>(
        waitingThreads: Int? = nil, _ transform: @Sendable (Element) throws(Failure) -> Output
    ) throws(Failure) -> [Output] {
        let threads = Swift.min(count, waitingThreads ?? threadLimit)
        guard threads > 1 else { return try map(transform) }
        let batchSize = waitingThreads == nil ? Swift.max(1, count / (threads * 32)) : 1
        let work = Batches<Output, Failure>(count: (count + batchSize - 1) / batchSize)
        run(on: threads, ownThreads: waitingThreads != nil) {
            while let batch = work.claim() {
                let start = startIndex + batch * batchSize
                let elements = self[start..<Swift.min(start + batchSize, endIndex)]
                work.finish(batch, Result { () throws(Failure) in try elements.map(transform) })
            }
        }
        return try work.outputs()
    }
}

extension Array {
    /// Consecutive slices of `size` elements; the last may be shorter.
    package func batches(of size: Int) -> [ArraySlice<Element>] {
        stride(from: 0, to: count, by: size).map { self[$0...].prefix(size) }
    }
}

/// Dispatch gives no more threads than there are cores.
private func run(on threads: Int, ownThreads: Bool, _ work: @Sendable () -> Void) {
    guard ownThreads else { return DispatchQueue.concurrentPerform(iterations: threads) { _ in work() } }
    withoutActuallyEscaping(work) { work in
        // The threads reach the work through a box, since they may outlive this call by a moment.
        let shared = Locked<(@Sendable () -> Void)?>(work)
        let finished = DispatchSemaphore(value: 0)
        for _ in 0..<threads {
            Thread.detachNewThread {
                shared.with { $0 }?()
                finished.signal()
            }
        }
        for _ in 0..<threads { finished.wait() }
        shared.with { $0 = nil }
    }
}

private let threadLimit =
    ProcessInfo.processInfo.environment["IMESIM_THREADS"].flatMap(Int.init)
    ?? ProcessInfo.processInfo.activeProcessorCount

private final class Batches<Output, Failure: Error>: @unchecked Sendable {
    private let lock = NSLock()
    private var results: [Result<[Output], Failure>?]
    private var next = 0

    init(count: Int) { results = Array(repeating: nil, count: count) }

    func claim() -> Int? {
        lock.withLock {
            guard next < results.count else { return nil }
            next += 1
            return next - 1
        }
    }

    func finish(_ batch: Int, _ result: Result<[Output], Failure>) {
        lock.withLock {
            results[batch] = result
            // Batches are claimed in order, so any earlier error is still found.
            if case .failure = result { next = results.count }
        }
    }

    func outputs() throws(Failure) -> [Output] {
        var outputs: [Output] = []
        for result in results { outputs += try result?.get() ?? [] }
        return outputs
    }
}
