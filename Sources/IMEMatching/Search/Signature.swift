/// Which glyphs and pairs of glyphs a row has, hashed into 64 bits. Most rows in an index's list lack something else that
/// the query needs, and this tells so without the cache miss of reading the row.
struct Signature: Sendable {
    private var bits: UInt64 = 0

    init(row: RowTexts.Row) {
        var texts = row
        while let text = texts.next() { add(text.glyphs, withPairs: true) }
    }

    /// What every row that matches must have.
    init(query: TypedQuery) {
        for word in query.words {
            var shared = UInt64.max
            for form in word.forms {
                for spelling in form.spellings {
                    // A split spelling's pair may be half in the name and half in the reading.
                    for run in form.runs(of: spelling) { shared &= Signature(run, withPairs: !spelling.isMixed).bits }
                }
            }
            bits |= shared
        }
    }

    private init(_ run: ArraySlice<Glyph>, withPairs: Bool) { add(run, withPairs: withPairs) }

    @inline(__always)
    func contains(_ other: Signature) -> Bool { bits & other.bits == other.bits }

    @inline(__always)
    private mutating func add(_ glyphs: some Sequence<Glyph>, withPairs: Bool) {
        var previous: UInt32?
        for glyph in glyphs {
            set(glyph.plain)
            if withPairs, let previous { set(previous &* 0x85EB_CA6B &+ glyph.plain) }
            previous = glyph.plain
        }
    }

    @inline(__always)
    private mutating func set(_ value: UInt32) { bits |= 1 &<< UInt64((value &* 0x9E37_79B1) >> 26) }
}
