import CShims
import IMEPolicy

/// Turns a file's bytes into UTF-8 without a byte order mark, whatever it was saved as.
package enum TextDecoder {
    /// The encoding is detected if it is nil.
    package static func utf8(from bytes: [UInt8], encoding: String? = nil) throws(InputError)
        -> (text: [UInt8], encoding: String)
    {
        try refuseBinaryFormats(bytes)
        // UTF-16 and ISO-2022-JP can be valid UTF-8 too, but only with zero bytes or escapes.
        let isUTF8 = encoding == nil && !bytes.contains { $0 == 0 || $0 == 0x1B } && isValidUTF8(bytes)
        let chosen = isUTF8 ? "UTF-8" : try encoding.map(knownName) ?? declaredForEmacs(in: bytes) ?? detect(bytes)
        var text = isUTF8 ? bytes : try decode(bytes, from: chosen, wasNamed: encoding != nil)
        while text.starts(with: [0xEF, 0xBB, 0xBF]) { text.removeFirst(3) }
        // The end-of-file mark of DOS, which some Japanese business software still writes.
        if text.last == 0x1A { text.removeLast() }
        return (text, chosen)
    }

    private static func refuseBinaryFormats(_ bytes: [UInt8]) throws(InputError) {
        if bytes.starts(with: [0x50, 0x4B, 3, 4]) {
            throw InputError("this is a zip archive or a workbook, not text; unzip it, or save the sheet as CSV")
        }
        if bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
            throw InputError(
                "this is an old workbook (xls), or one with a password; save the sheet as CSV or plain xlsx")
        }
        if bytes.starts(with: "%PDF-".utf8) { throw InputError("this is a PDF, not text") }
        if bytes.starts(with: [0x1F, 0x8B]) { throw InputError("this is compressed with gzip; unpack it first") }
    }

    private static func knownName(_ name: String) throws(InputError) -> String {
        guard Decoding.knows(name) else {
            throw .unknown(
                "encoding", name,
                among: [
                    "utf-8", "utf-16", "cp932", "euc-jp", "euc-jis-2004", "iso-2022-jp", "gbk", "euc-kr",
                    "windows-1252",
                ])
        }
        return name
    }

    private static func isValidUTF8(_ bytes: [UInt8]) -> Bool {
        if case .decoded = Decoding(bytes, from: "UTF-8") { true } else { false }
    }

    private static func detect(_ bytes: [UInt8]) -> String {
        // A long run of ASCII says nothing of the encoding, so the sample starts shortly before its end.
        let plainCount = bytes.prefix { (1..<0x80).contains($0) && $0 != 0x1B }.count
        let sample = Array(bytes.dropFirst(plainCount / 1024 * 1024).prefix(1 << 18))
        let name = String(cString: ime_detect_encoding(sample, Int32(sample.count)))
        return name == "Shift_JIS" ? "CP932" : name
    }

    /// SKK's dictionaries start with a note such as `;; -*- coding: euc-jis-2004 -*-`.
    private static func declaredForEmacs(in bytes: [UInt8]) -> String? {
        let firstLine = String(decoding: bytes.prefix(200).prefix { $0 != 0x0A }, as: UTF8.self)
        let words = firstLine.split { " ;\r".contains($0) }.map(String.init)
        let name = words.drop { $0 != "-*-" }.drop { $0 != "coding:" }.dropFirst().first
        return name.flatMap { Decoding.iconvName(of: $0) == nil ? nil : $0 }
    }

    private static func decode(_ bytes: [UInt8], from encoding: String, wasNamed: Bool) throws(InputError) -> [UInt8] {
        switch Decoding(bytes, from: encoding) {
        case .decoded(let text): return text
        case .failed(let offset):
            throw InputError(
                "bytes that are not valid \(encoding); mend the file, or save it as UTF-8",
                settings: wasNamed ? [] : ["encoding"], line: 1 + bytes.prefix(max(0, offset - 1)).count { $0 == 0x0A })
        }
    }
}
