import Foundation

/// A value that several threads may use, one at a time.
package final class Locked<Value>: @unchecked Sendable {
    private let lock = NSLock()
    private var value: Value

    package init(_ value: Value) { self.value = value }

    package func with<Output>(_ body: (inout Value) throws -> Output) rethrows -> Output {
        try lock.withLock { try body(&value) }
    }
}

extension Locked<Int> {
    /// Returns the new total.
    package func add(_ amount: Int) -> Int {
        with { total in
            total += amount
            return total
        }
    }
}

/// A value that is built the first time any thread needs it.
package final class Lazy<Value: Sendable>: Sendable {
    private let stored = Locked<Value?>(nil)
    private let build: @Sendable () -> Value

    package init(_ build: @escaping @Sendable () -> Value) { self.build = build }

    package var value: Value {
        stored.with { stored in
            let value = stored ?? build()
            stored = value
            return value
        }
    }
}
