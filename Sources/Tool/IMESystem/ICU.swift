import CShims

/// Calls an ICU function that fills a UTF-16 buffer, again with a larger one if it needs more room.
private func transform(
    _ text: String, by call: ([UInt16], Int32, UnsafeMutablePointer<UInt16>?, Int32) -> Int32
) -> String? {
    let input = Array(text.utf16)
    var output = [UInt16](repeating: 0, count: input.count + 32)
    while true {
        let needed = Int(
            output.withUnsafeMutableBufferPointer { call(input, Int32(input.count), $0.baseAddress, Int32($0.count)) })
        if needed < 0 { return nil }
        if needed <= output.count { return String(decoding: output[..<needed], as: UTF16.self) }
        output = [UInt16](repeating: 0, count: needed + 1)
    }
}

/// An ICU transliterator compiled from rules. ICU serialises calls on a rule-based one, so threads may share it.
final class Transliterator: @unchecked Sendable {
    private let handle: OpaquePointer

    init?(rules: String) {
        let units = Array(rules.utf16)
        guard let handle = ime_transliterator_open(units, Int32(units.count)) else { return nil }
        self.handle = handle
    }

    deinit { ime_transliterator_close(handle) }

    func transliterate(_ text: String) -> String? {
        transform(text) { ime_transliterate(handle, $0, $1, $2, $3) }
    }

    /// `text` as escapes, so that none of it can be taken for rule syntax.
    static func literal(_ text: String) -> String {
        text.unicodeScalars.map { scalar in
            let digits = String(scalar.value, radix: 16)
            return "\\U" + String(repeating: "0", count: 8 - digits.count) + digits
        }.joined()
    }
}

enum Decoding {
    case decoded([UInt8])
    case failed(atByte: Int)

    static func knows(_ encoding: String) -> Bool {
        iconvName(of: encoding) != nil || (!encoding.isEmpty && ime_knows_encoding(encoding))
    }

    init(_ bytes: [UInt8], from encoding: String) {
        if let name = Self.iconvName(of: encoding) {
            self = Decoding(bytes, throughIconv: name)
            return
        }
        var capacity = bytes.count * 2 + 16
        while true {
            var length: Int64 = 0
            var good: Int64 = 0
            let output = [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
                length = ime_decode(encoding, bytes, Int64(bytes.count), buffer.baseAddress, Int64(capacity), &good)
                count = (0...capacity).contains(Int(length)) ? Int(length) : 0
            }
            if length <= capacity {
                self = length < 0 ? .failed(atByte: Int(good)) : .decoded(output)
                return
            }
            capacity = Int(length)
        }
    }
}
