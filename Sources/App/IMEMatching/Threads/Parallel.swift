import Foundation

extension RandomAccessCollection where Self: Sendable, Index == Int {
    /// `map` on every core. The result, and which error is thrown, do not depend on the number of threads.
    /// `IMESIM_THREADS` caps that number.
    package func parallelMap<Output: Sendable, Failure>(
        _ transform: @Sendable (Element) throws(Failure) -> Output
    ) throws(Failure) -> [Output] {
        let threads = Swift.min(count, threadLimit)
        guard threads > 1 else { return try map(transform) }
        let batchSize = Swift.max(1, count / (threads * 32))
        let work = Batches<Output, Failure>(count: (count + batchSize - 1) / batchSize)
        DispatchQueue.concurrentPerform(iterations: threads) { _ in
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
