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
