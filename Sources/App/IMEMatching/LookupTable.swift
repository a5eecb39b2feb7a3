/// A table that lasts as long as the process. Unlike a static array, threads read it without counting references.
struct LookupTable<Value: Sendable>: @unchecked Sendable {
    private let values: UnsafeMutableBufferPointer<Value>

    init(_ values: [Value]) {
        self.values = .allocate(capacity: values.count)
        _ = self.values.initialize(from: values)
    }

    /// Nil past its end.
    @inline(__always)
    subscript(index: UInt32) -> Value? { index < values.count ? values[Int(index)] : nil }
}
