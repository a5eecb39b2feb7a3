import IMEMatching
import IMEPolicy

/// Turns a file's bytes into UTF-8 without a byte order mark, whatever it was saved as.
package enum TextDecoder {
    package static func utf8(from bytes: [UInt8], encoding: String? = nil) throws(InputError) -> [UInt8] {
        try refuseArchives(bytes)
        var text: [UInt8]
        if let encoding = try encoding.map(icuName) ?? declaredEncoding(of: bytes) {
            text = try decode(bytes, from: encoding)
        } else {
            text = try detectAndDecode(bytes)
        }
        while text.starts(with: [0xEF, 0xBB, 0xBF]) { text.removeFirst(3) }
        // The end-of-file mark of DOS, which some Japanese business software still writes.
        if text.last == 0x1A { text.removeLast() }
        return text
    }

    private static func refuseArchives(_ bytes: [UInt8]) throws(InputError) {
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

    private static func icuName(_ name: String) throws(InputError) -> String {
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

    /// From a byte order mark, or from the zero bytes that ASCII and line ends leave in UTF-16.
    private static func declaredEncoding(of bytes: [UInt8]) -> String? {
        if bytes.starts(with: [0xFF, 0xFE, 0, 0]) || bytes.starts(with: [0, 0, 0xFE, 0xFF]) { return "utf-32" }
        if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) { return "utf-16" }
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return "utf-8" }
        let head = Array(bytes.prefix(4096))
        let pairs = stride(from: 1, to: head.count, by: 2).map { (head[$0 - 1], head[$0]) }
        let littleEndian = pairs.count { $1 == 0 && (9..<0x7F).contains($0) && $0 != 0x30 }
        let bigEndian = pairs.count { $0 == 0 && (9..<0x7F).contains($1) && $1 != 0x30 }
        // One stray zero in a short UTF-8 file must not tip it.
        let isJapaneseUTF8 =
            String(decoding: head, as: UTF8.self).unicodeScalars.count(where: \.isEverydayJapanese)
            > max(littleEndian, bigEndian)
        if max(littleEndian, bigEndian) * 40 > pairs.count && !isJapaneseUTF8 {
            return littleEndian > bigEndian ? "utf-16le" : "utf-16be"
        }
        let shiftsToKanji = head.indices.contains { head[$0...].starts(with: [0x1B, 0x24, 0x42]) }
        return shiftsToKanji && head.allSatisfy { $0 < 0x80 } ? "iso-2022-jp" : nil
    }

    private static func decode(_ bytes: [UInt8], from encoding: String) throws(InputError) -> [UInt8] {
        switch Decoding(bytes, from: encoding) {
        case .decoded(let text): return text
        case .failed(let offset): throw invalid(bytes, at: offset, "bytes that are not valid \(encoding)")
        }
    }

    private static func detectAndDecode(_ bytes: [UInt8]) throws(InputError) -> [UInt8] {
        let damage: Int
        switch Decoding(bytes, from: "utf-8") {
        case .decoded: return bytes
        case .failed(let offset): damage = offset
        }
        // UTF-8 with one bad byte can pass for CP932, and would then be misread from end to end.
        let lenient = String(decoding: bytes.prefix(1 << 20), as: UTF8.self).unicodeScalars
        if lenient.count(where: { $0.isKana || $0.isEverydayJapanese }) > lenient.count(where: { $0 == "\u{FFFD}" }) {
            throw invalid(bytes, at: damage, "bytes that are not valid UTF-8")
        }
        if let named = encodingNamedInFirstLine(of: bytes), case .decoded(let text) = Decoding(bytes, from: named) {
            return text
        }
        var readings: [(encoding: String, text: [UInt8], score: Double)] = []
        var furthest = damage
        for encoding in ["cp932", "euc-jp", "euc-jis-2004"] where readings.last?.encoding != "euc-jp" {
            switch Decoding(bytes, from: encoding) {
            case .decoded(let text): readings.append((encoding, text, plausibility(of: text)))
            case .failed(let offset): furthest = max(furthest, offset)
            }
        }
        readings.sort { $0.score > $1.score }
        let best = readings.first { $0.score > 0 }
        if let foreign = ForeignEncoding(bytes, ratherThan: best?.encoding) {
            throw InputError(
                "this looks like \(foreign.description), and not a Japanese one; save it as UTF-8",
                settings: ["encoding"])
        }
        guard let best else {
            throw invalid(bytes, at: furthest, "bytes that are not UTF-8, UTF-16, CP932 or EUC-JP")
        }
        if readings.count == 2, best.score - readings[1].score < 0.05 {
            throw InputError("it reads as both CP932 and EUC-JP; save it as UTF-8", settings: ["encoding"])
        }
        return best.text
    }

    /// SKK's dictionaries start with a note to Emacs, such as `;; -*- coding: euc-jis-2004 -*-`.
    private static func encodingNamedInFirstLine(of bytes: [UInt8]) -> String? {
        let words = String(decoding: bytes.prefix(200).prefix { $0 != 0x0A }, as: UTF8.self).split {
            " ;\r".contains($0)
        }
        guard words.contains("-*-"), let name = words.drop(while: { $0 != "coding:" }).dropFirst().first else {
            return nil
        }
        let plain = name.hasSuffix("-unix") ? name.dropLast(5) : name.hasSuffix("-dos") ? name.dropLast(4) : name
        return Decoding.knows(String(plain)) ? String(plain) : nil
    }

    /// How much like Japanese the text looks, from -1 to 1. ICU's own detector fails on short files.
    private static func plausibility(of text: [UInt8]) -> Double {
        let scalars = Array(String(decoding: text.prefix(1 << 16), as: UTF8.self).unicodeScalars)
        var total = 0.0
        var count = 0.0
        for (index, scalar) in scalars.enumerated() where !scalar.isASCII {
            let previous: Unicode.Scalar = index > 0 ? scalars[index - 1] : " "
            let next: Unicode.Scalar = index + 1 < scalars.count ? scalars[index + 1] : " "
            total += plausibility(of: scalar, after: previous, before: next)
            count += 1
        }
        return count == 0 ? 1 : total / count
    }

    private static func plausibility(
        of scalar: Unicode.Scalar, after previous: Unicode.Scalar, before next: Unicode.Scalar
    ) -> Double {
        // An accented Latin letter and its neighbour read as one kanji inside a word.
        if previous.isASCII && next.isASCII && (previous.isASCIILetter || next.isASCIILetter) { return -1 }
        switch scalar {
        case "\u{80}"..."\u{9F}", "\u{E000}"..."\u{F8FF}": return -1
        case "｡"..."ｮ", "ﾞ", "ﾟ": return !scalar.canFollowInHalfWidth(previous) ? -1 : scalar <= "ｫ" ? 0.5 : 1
        case "ｯ"..."ﾝ": return 0.7
        default: return scalar.isKana ? 1 : scalar.isKanji ? (scalar.isLevelOneKanji ? 0.8 : 0.1) : 0.3
        }
    }

    private static func invalid(_ bytes: [UInt8], at offset: Int, _ cause: String) -> InputError {
        let line = 1 + bytes.prefix(max(0, offset - 1)).count { $0 == 0x0A }
        return InputError("\(cause); mend the file, or save it as UTF-8", settings: ["encoding"], line: line)
    }
}

extension Unicode.Scalar {
    /// JIS's first level holds the 2,965 kanji in common use. Misread bytes often land outside it.
    var isLevelOneKanji: Bool { Self.levelOneKanji.contains(self) }

    private static let levelOneKanji = Set(levelOneOf: "euc-jp", count: 2965)

    /// EUC-JP read as CP932 is half-width kana too, but with marks and small kana where none can stand.
    func canFollowInHalfWidth(_ previous: Unicode.Scalar) -> Bool {
        let allowed: String? =
            switch self {
            case "ﾞ": "ｳｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾊﾋﾌﾍﾎ"
            case "ﾟ": "ﾊﾋﾌﾍﾎ"
            case "ｬ"..."ｮ": "ｷｼﾁﾆﾋﾐﾘﾃﾌﾞﾟ"
            case "｡"..."ｫ": "ｳﾃﾄﾌｼﾁﾂﾞ"
            default: nil
            }
        return allowed?.unicodeScalars.contains(previous) ?? true
    }
}
