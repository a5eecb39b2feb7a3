import Foundation
import IMEMatching
import IMESystem

/// MeCab with the IPA dictionary, asked for every word that it knows in a text.
package struct MeCab {
    package struct Word {
        /// In the text's UTF-8.
        let bytes: Range<Int>
        let katakana: String
        /// Lower for a commoner word.
        let cost: Int
        /// Whether it is in the one analysis that MeCab would give.
        let isChosen: Bool
        let isNumeral: Bool
        let isCounter: Bool
    }

    private let arguments: [String]

    /// Debian's default dictionary may be the EUC-JP one, so the UTF-8 one is named where it exists.
    private static let debianDictionary = "/var/lib/mecab/dic/ipadic-utf8"
    private static let wordFormat = #"%ps\t%pe\t%pw\t%pb\t%f[1]\t%f[2]\t%f[7]\n"#

    init?() {
        guard let program = ChildProcess.find("mecab") else { return nil }
        let dictionary =
            FileManager.default.fileExists(atPath: Self.debianDictionary) ? ["-d", Self.debianDictionary] : []
        arguments =
            [program, "--all-morphs", "-b", "65536", "-F", Self.wordFormat, "-U", #"\n"#, "-E", #"\f"#] + dictionary
    }

    /// Calls `read` with each text's index and words. Nil if MeCab does not work. No text may hold a line end.
    func analyse<Value>(_ texts: [String], _ read: (Int, [Word]) -> Value) -> [Value]? {
        // A known word comes first, to show that the dictionary's encoding and fields are the ones expected.
        let input = Array(((["東京"] + texts).joined(separator: "\n") + "\n").utf8)
        guard let output = try? ChildProcess(arguments).finish(input, seconds: 120) else { return nil }
        return output.withUnsafeBufferPointer { output in
            let analyses = output.split(separator: 0x0C, omittingEmptySubsequences: false).dropLast()
            guard analyses.count == texts.count + 1,
                Self.words(in: analyses[0]).contains(where: { $0.katakana == "トウキョウ" })
            else { return nil }
            return texts.indices.map { read($0, Self.words(in: analyses[$0 + 1])) }
        }
    }

    /// Reads lines in `wordFormat`, and passes over any that do not fit it.
    package static func words(in analysis: Slice<UnsafeBufferPointer<UInt8>>) -> [Word] {
        analysis.split(separator: 0x0A).compactMap { line in
            let fields = line.split(separator: 0x09, omittingEmptySubsequences: false)
                .map { String(decoding: UnsafeBufferPointer(rebasing: $0), as: UTF8.self) }
            guard fields.count == 7, let start = Int(fields[0]), let end = Int(fields[1]),
                let cost = Int32(fields[2]), start >= 0, start < end, !fields[6].isEmpty
            else { return nil }
            return Word(
                bytes: start..<end, katakana: fields[6], cost: Int(cost), isChosen: fields[3] == "*",
                isNumeral: fields[4] == "数", isCounter: fields[5] == "助数詞")
        }
    }
}
