import CShims

/// The result of decoding bytes to UTF-8, through ICU or else the C library.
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
