/// A string compared and hashed by its bytes. For text already in NFC that is the same as `String`, and much faster.
package struct ExactText: Hashable, Comparable, Sendable {
    package let string: String

    package init(_ string: String) { self.string = string }

    package static func == (left: Self, right: Self) -> Bool {
        left.string.utf8.count == right.string.utf8.count && left.compare(right) { $0.elementsEqual($1) }
    }

    package static func < (left: Self, right: Self) -> Bool {
        left.compare(right) { $0.lexicographicallyPrecedes($1) }
    }

    package func hash(into hasher: inout Hasher) {
        string.withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// Unlike `hashValue`, this is the same in every run, so it can seed random numbers.
    package var stableHash: UInt64 {
        string.utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x0100_0000_01b3 }
    }

    @inline(__always)
    private func compare(_ other: Self, by test: (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Bool)
        -> Bool
    {
        string.withBytes { left in other.string.withBytes { test(left, $0) } }
    }
}

extension [String] {
    package var withoutRepeats: [String] {
        var seen = Set<ExactText>()
        return filter { seen.insert(ExactText($0)).inserted }
    }
}
