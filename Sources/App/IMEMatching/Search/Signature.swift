/// Which glyphs and pairs of glyphs a row has, hashed into 64 bits. Most rows in an index's list lack something else that
/// the query needs, and this tells so without the cache miss of reading the row.
struct Signature: Equatable, Sendable {
    private var bits: UInt64 = 0
    /// The same for how its texts start, voicing and size included. The index does not tell だ from た.
    private var starts: UInt64 = 0

    init(row: RowTexts.Row) {
        var texts = row
        while let text = texts.next() {
            add(text.glyphs, withPairs: true)
            if text.header.source == .written { addStart(text.glyphs) }
        }
    }

    /// What every row that matches must have.
    init(query: TypedQuery) {
        for word in query.words {
            var shared = UInt64.max
            for form in word.forms {
                for spelling in form.spellings {
                    // Any other spelling is its own one run, which needs no array.
                    if form.kind == .romaji {
                        for run in form.runs(of: spelling) { shared &= Signature(run, of: spelling).bits }
                    } else {
                        shared &= Signature(form[spelling], of: spelling).bits
                    }
                }
            }
            bits |= shared
        }
    }

    /// Where a spelling may be split, a pair may be half in the name and half in the reading.
    private init(_ run: ArraySlice<Glyph>, of spelling: WordForm.Spelling) {
        add(run, withPairs: !spelling.isSplit)
        guard spelling.isSplit else { return }
        let head = run.prefix(spelling.headCount)
        for part in spelling.isInterleaved ? head.runsByScript : [head] { add(part, withPairs: true) }
    }

    /// For a row that must also start with exactly these glyphs.
    func starting(with glyphs: ArraySlice<Glyph>) -> Signature {
        var signature = self
        signature.addStart(glyphs)
        return signature
    }

    @inline(__always)
    func contains(_ other: Signature) -> Bool { (other.bits & ~bits) | (other.starts & ~starts) == 0 }

    @inline(__always)
    private mutating func addStart(_ glyphs: some Collection<Glyph>) {
        var hash: UInt32 = 0
        for glyph in glyphs.prefix(4) {
            hash = hash &* 0x85EB_CA6B &+ glyph.bits
            starts |= Self.bit(hash)
        }
    }

    @inline(__always)
    private mutating func add(_ glyphs: some Sequence<Glyph>, withPairs: Bool) {
        var previous: UInt32?
        for glyph in glyphs {
            bits |= Self.bit(glyph.plain)
            if withPairs, let previous { bits |= Self.bit(previous &* 0x85EB_CA6B &+ glyph.plain) }
            previous = glyph.plain
        }
    }

    @inline(__always)
    private static func bit(_ value: UInt32) -> UInt64 { 1 &<< UInt64((value &* 0x9E37_79B1) >> 26) }
}
