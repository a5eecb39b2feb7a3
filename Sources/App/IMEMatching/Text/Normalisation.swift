import Foundation
import IMEPolicy

extension String {
    /// In Unicode's composed form, so が is one character whether or not macOS saved it as two.
    package var nfc: String {
        let isPlain = unicodeScalars.allSatisfy { $0.value < 0x300 || $0.isEverydayJapanese || $0.isKana }
        return isPlain ? self : precomposedStringWithCanonicalMapping
    }

    /// Unicode's NFKC without case or invisible characters, such as variation selectors. ゛ and ゜ join the kana before.
    var compatibilityFolded: String {
        var scalars: [Unicode.Scalar] = []
        for scalar in unicodeScalars.map(\.widened) {
            if let joined = scalars.last?.joined(withSoundMark: scalar) {
                scalars[scalars.count - 1] = joined
            } else {
                scalars.append(scalar)
            }
        }
        // Half-width catalogs are common, and Foundation is slow.
        if scalars.allSatisfy({ $0.isASCII || $0.isEverydayJapanese }) {
            return String(scalars: scalars.lazy.map(\.foldedUnlessKatakana))
        }
        // Through capitals, so that ß is ss and ς is σ.
        let plain = String(scalars: scalars).decomposedStringWithCompatibilityMapping.lowercased().uppercased()
        return String(scalars: plain.lowercased().unicodeScalars.filter { !$0.properties.isDefaultIgnorableCodePoint })
            .precomposedStringWithCanonicalMapping
    }
}

extension Unicode.Scalar {
    private static let wideKana = Array(
        "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン".unicodeScalars)

    /// Half-width kana at full width, and sound marks as the combining ones.
    fileprivate var widened: Unicode.Scalar {
        switch value {
        case 0xFF61...0xFF9D: Self.wideKana[Int(value - 0xFF61)]
        case 0x309B, 0xFF9E: "\u{3099}"
        case 0x309C, 0xFF9F: "\u{309A}"
        default: self
        }
    }

    fileprivate var foldedUnlessKatakana: Unicode.Scalar { isKatakana ? self : folded }

    /// For the rows of か, さ, た and は, where the voiced kana follows the plain one.
    fileprivate func joined(withSoundMark mark: Unicode.Scalar) -> Unicode.Scalar? {
        guard mark == "\u{3099}" || mark == "\u{309A}" else { return nil }
        let takers = mark == "\u{3099}" ? "かきくけこさしすせそたちつてとはひふへほ" : "はひふへほ"
        return takers.unicodeScalars.contains(folded) ? shifted(by: mark == "\u{3099}" ? 1 : 2) : nil
    }

    /// Kana, common kanji and full-width ASCII: characters that never combine with a neighbour.
    package var isEverydayJapanese: Bool {
        switch value {
        case 0x3000...0x3011, 0x3041...0x3096, 0x30A1...0x30FC, 0x4E00...0x9FFF, 0xFF01...0xFF5E: true
        default: false
        }
    }
}
