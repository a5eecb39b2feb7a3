/// Builds a string a character at a time in one buffer. Appending to a `String` costs several times as much.
@usableFromInline
package struct TextBuilder {
    @usableFromInline let bytes: UnsafeMutableBufferPointer<UInt8>
    @usableFromInline var count = 0

    @inlinable init(bytes: UnsafeMutableBufferPointer<UInt8>) { self.bytes = bytes }

    @inlinable
    package mutating func append(_ scalar: Unicode.Scalar) {
        precondition(count + 4 <= bytes.count)
        UTF8.encode(scalar) { byte in
            bytes[count] = byte
            count &+= 1
        }
    }
}

extension String {
    /// `capacity` is the most bytes that `build` may append.
    @inlinable
    package init(capacity: Int, _ build: (inout TextBuilder) -> Void) {
        self = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: capacity + 4) { buffer in
            var builder = TextBuilder(bytes: buffer)
            build(&builder)
            return String(decoding: UnsafeBufferPointer(rebasing: buffer[..<builder.count]), as: UTF8.self)
        }
    }
}
