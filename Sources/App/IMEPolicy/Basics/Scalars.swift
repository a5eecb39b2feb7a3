extension Unicode.Scalar {
    package var isKanji: Bool {
        switch value {
        case 0x3005...0x3007, 0x3400...0x4DBF, 0x4E00...0x9FFF, 0xF900...0xFAFF, 0x20000...0x323AF: true
        default: false
        }
    }
}

extension String {
    /// `unicodeScalars.count`, from the bytes alone.
    package var scalarCount: Int { withBytes { $0.count { $0 & 0xC0 != 0x80 } } }

    @inlinable
    package func withBytes<Value>(_ body: (UnsafeBufferPointer<UInt8>) -> Value) -> Value {
        var copy = self
        return copy.withUTF8(body)
    }
}
