import Foundation

extension Decoding {
    /// ICU lacks JIS X 0213, which SKK's dictionaries of rare kanji are in, so the C library decodes that.
    static func iconvName(of encoding: String) -> String? {
        let names = [
            "eucjis2004": "EUC-JISX0213", "eucjisx0213": "EUC-JISX0213", "shiftjis2004": "SHIFT_JISX0213",
            "shiftjisx0213": "SHIFT_JISX0213",
        ]
        return names[encoding.lowercased().filter { $0 != "-" && $0 != "_" }]
    }

    init(_ bytes: [UInt8], throughIconv encoding: String) {
        guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
            self = .failed(atByte: 0)
            return
        }
        defer { iconv_close(converter) }
        var input = bytes.map { CChar(truncatingIfNeeded: $0) }
        var unread = bytes.count
        // Two bytes may stand for a kana and a combining mark, which take six.
        var output = [CChar](repeating: 0, count: 3 * bytes.count + 16)
        var room = output.count
        input.withUnsafeMutableBufferPointer { source in
            output.withUnsafeMutableBufferPointer { target in
                var from = source.baseAddress
                var to = target.baseAddress
                _ = iconv(converter, &from, &unread, &to, &room)
            }
        }
        self =
            unread > 0
            ? .failed(atByte: bytes.count - unread + 1)
            : .decoded(output.dropLast(room).map { UInt8(truncatingIfNeeded: $0) })
    }
}
