import Foundation
import IMEMatching
import IMESystem

/// Readings from MeCab with the IPA dictionary, from one process for a whole catalog.
package enum MeCab {
    /// Debian's default dictionary may be the EUC-JP one, so the UTF-8 one is named where it exists.
    private static let debianDictionary = "/var/lib/mecab/dic/ipadic-utf8"

    /// Nil if MeCab is missing or does not work. A word that it does not know stays as it is written.
    package static func readings(of names: [String]) -> [String]? {
        guard let program = ChildProcess.find("mecab") else { return nil }
        let dictionary = FileManager.default.fileExists(atPath: debianDictionary) ? ["-d", debianDictionary] : []
        let arguments = [program, "-b", "65536", "-F", "%f[7]", "-U", "%m", "-E", "\\n"] + dictionary
        // A known word comes first, to show that the dictionary's encoding and fields are the ones expected.
        let lines =
            ["東京"]
            + names.map { name in
                String(scalars: name.unicodeScalars.prefix(1000).map { $0 < " " ? " " : $0 })
            }
        let input = Array((lines.joined(separator: "\n") + "\n").utf8)
        guard let output = try? ChildProcess(arguments).finish(input, seconds: 30 + Double(names.count) / 1000) else {
            return nil
        }
        let readings = output.split(separator: 0x0A, omittingEmptySubsequences: false).dropLast()
            .map { String(decoding: $0, as: UTF8.self).hiragana }
        return readings.count == lines.count && readings[0] == "とうきょう" ? Array(readings.dropFirst()) : nil
    }
}
