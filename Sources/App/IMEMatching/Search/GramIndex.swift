/// For short runs of glyphs, the ranks of the rows that have them, in rising order.
///
/// Runs are hashed by their plain glyphs into buckets, so a list may hold rows that do not match and never lacks one
/// that does. Runs of one and two glyphs are indexed too, since most of a Japanese query's life is spent that short.
struct GramIndex: Sendable {
    enum Kind: Int, CaseIterable, Sendable {
        /// Runs of one or two glyphs, anywhere in a text.
        case short
        /// Runs of three, anywhere in a text that is not shortened.
        case triple
        /// A text's first one, two, three and four glyphs.
        case start
        case whole
    }

    static let longestStart = 4

    private let shift: UInt64
    /// Bucket `n` is `ranks[bounds[n]..<bounds[n + 1]]`.
    private var bounds: [UInt32]
    let ranks: [UInt32]

    init(_ kind: Kind, texts: RowTexts) {
        let bits = min(19, max(4, Int.bitWidth - texts.glyphs.count.leadingZeroBitCount))
        let shift = UInt64(64 - bits)
        self.shift = shift
        // A counting sort. Buckets are counted two places up, so that filling them leaves their bounds in place.
        bounds = Array(repeating: 0, count: 1 << bits + 2)
        ranks = bounds.withUnsafeMutableBufferPointer { buffer in
            let bounds = buffer
            Self.forEachGram(kind, in: texts) { hash, _ in bounds[Int(hash >> shift) + 2] &+= 1 }
            for index in 1..<bounds.count { bounds[index] += bounds[index - 1] }
            let total = Int(bounds[bounds.count - 1])
            return Array(unsafeUninitializedCapacity: total) { buffer, count in
                let ranks = buffer
                Self.forEachGram(kind, in: texts) { hash, rank in
                    let bucket = Int(hash >> shift) + 1
                    ranks[Int(bounds[bucket])] = rank
                    bounds[bucket] &+= 1
                }
                count = total
            }
        }
    }

    /// A range of `ranks`. A row appears once for each time that it has the run.
    func list(for gram: ArraySlice<Glyph>) -> Range<Int> {
        let bucket = Int(gram.reduce(0, Self.extend) >> shift)
        return Int(bounds[bucket])..<Int(bounds[bucket + 1])
    }

    @inline(__always)
    private static func extend(_ hash: UInt64, _ glyph: Glyph) -> UInt64 {
        ((hash ^ (hash >> 29)) &+ UInt64(glyph.plain)) &* 0x9e37_79b9_7f4a_7c15
    }

    @inline(__always)
    private static func forEachGram(_ kind: Kind, in texts: RowTexts, _ body: (UInt64, UInt32) -> Void) {
        texts.withRows { rows in
            for rank in 0..<UInt32(texts.count) {
                var row = rows[Int(rank)]
                while let (text, header) = row.next() {
                    var one: UInt64 = 0
                    var two: UInt64 = 0
                    switch kind {
                    case .short:
                        for index in text.indices {
                            if index > 0 { body(extend(one, text[index]), rank) }
                            one = extend(0, text[index])
                            // A shortened text has no glyph of its own.
                            if header.source != .shortened { body(one, rank) }
                        }
                    case .triple:
                        guard header.source != .shortened else { break }
                        for index in text.indices {
                            if index > 1 { body(extend(two, text[index]), rank) }
                            two = extend(one, text[index])
                            one = extend(0, text[index])
                        }
                    case .start:
                        for index in 0..<min(text.count, longestStart) {
                            one = extend(one, text[index])
                            body(one, rank)
                        }
                    case .whole:
                        if !text.isEmpty { body(text.reduce(0, extend), rank) }
                    }
                }
            }
        }
    }
}
