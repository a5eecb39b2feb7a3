import Foundation
import IMECore

extension String {
    /// In Unicode's composed form, so が is one character whether or not macOS saved it as two.
    package var nfc: String {
        let isPlain = unicodeScalars.allSatisfy { $0.value < 0x300 || $0.isEverydayJapanese || $0.isKana }
        return isPlain ? self : precomposedStringWithCanonicalMapping
    }

    var compatibilityFolded: String {
        let plain = decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
        return String(scalars: plain.filter { !$0.properties.isDefaultIgnorableCodePoint }).nfc
    }
}

extension Unicode.Scalar {
    /// Kana, common kanji and full-width ASCII: characters that never combine with a neighbour.
    package var isEverydayJapanese: Bool {
        switch value {
        case 0x3000...0x3007, 0x3041...0x3096, 0x30A1...0x30FC, 0x4E00...0x9FFF, 0xFF01...0xFF5E: true
        default: false
        }
    }
}
