import IMEPolicy

/// A folded character, packed so that loose comparison is arithmetic: the plain character in the high bits, then two
/// bits of voicing (は 0, ば 1, ぱ 2), then one bit for a small kana, an accent, or the ASCII twin of a mark.
struct Glyph: Hashable, Sendable {
    let bits: UInt32

    /// The same for は, ば and ぱ.
    var plain: UInt32 { bits >> 3 }
    var isKana: Bool { plain &- 0x3041 < 0x56 || plain == 0x30FC }
    var isLongMark: Bool { plain == 0x30FC }
    var isLetter: Bool { plain &- 0x61 < 26 }
    var isDigit: Bool { plain &- 0x30 < 10 }
    var isKanji: Bool { plainScalar.isKanji }
    var plainScalar: Unicode.Scalar { Unicode.Scalar(plain) ?? "\u{FFFD}" }

    /// Whether typing this could be meant as `stored`. A modifier may be still to come or skipped, so は may mean ば
    /// and not the reverse. Size counts neither way, since old data writes きよう for きょう.
    @inline(__always)
    func mayMean(_ stored: Glyph) -> Bool { (bits ^ stored.bits) < 8 && (bits & 6) <= (stored.bits & 6) }

    /// Whether they differ in size at most.
    @inline(__always)
    func sounds(like other: Glyph) -> Bool { bits ^ other.bits < 2 }

    init(bits: UInt32) { self.bits = bits }

    @inline(__always)
    init(folded scalar: Unicode.Scalar) {
        switch scalar {
        case "ぁ"..."ゖ": bits = Self.kana[scalar.value - 0x3041] ?? scalar.value << 3
        // The IME turns these keys into one or the other, depending on what they follow.
        case "-": bits = 0x30FC << 3 | 1
        case ".": bits = 0x3002 << 3 | 1
        case ",": bits = 0x3001 << 3 | 1
        case "à"..."ſ" where scalar.withoutAccent != scalar: bits = scalar.withoutAccent.value << 3 | 1
        default: bits = scalar.value << 3
        }
    }

    /// Folded, with ゝ and ゞ spelled out. `atGap` is called in place of each gap between words.
    static func append(_ text: String, to glyphs: inout [Glyph], atGap: (Int) -> Void = { _ in }) {
        let start = glyphs.count
        text.forEachFoldedScalar { scalar in
            if scalar.isWordGap {
                atGap(glyphs.count)
            } else if scalar == "ゝ" || scalar == "ゞ", glyphs.count > start, let last = glyphs.last, last.isKana,
                last.plain != 0x30FC
            {
                glyphs.append(Glyph(bits: last.plain << 3 | (scalar == "ゞ" ? 2 : 0)))
            } else {
                glyphs.append(Glyph(folded: scalar))
            }
        }
    }

    static func list(_ text: String) -> [Glyph] {
        var glyphs: [Glyph] = []
        append(text, to: &glyphs)
        return glyphs
    }

    private static let kana = LookupTable((0x3041...0x3096).compactMap(Unicode.Scalar.init).map(bits(ofKana:)))

    private static func bits(ofKana kana: Unicode.Scalar) -> UInt32 {
        let cycles = KanaKeypad.modifierCycles + [["か", "ゕ"], ["け", "ゖ"]]
        guard let cycle = cycles.first(where: { $0.contains(kana) }), kana != cycle[0] else { return kana.value << 3 }
        let variant: UInt32 =
            "ぁぃぅぇぉっゃゅょゎゕゖ".unicodeScalars.contains(kana) ? 1 : "ぱぴぷぺぽ".unicodeScalars.contains(kana) ? 4 : 2
        return cycle[0].value << 3 | variant
    }
}

extension Glyph: ExpressibleByUnicodeScalarLiteral {
    @inline(__always)
    init(unicodeScalarLiteral scalar: Unicode.Scalar) { self.init(folded: scalar) }
}

typealias Glyphs = UnsafeBufferPointer<Glyph>
