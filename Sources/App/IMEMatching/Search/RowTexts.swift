/// The texts that each row can be matched by, in one block of memory, with the rows in rank order.
struct RowTexts: Sendable {
    enum Column: UInt32 { case name, reading, other }

    enum Source: UInt32 {
        case written
        /// What Latin words become with the IME on.
        case typedWithIME
        case respelled
        /// Without the ー inside long katakana words.
        case contracted
        /// Without long vowels. Nothing is compared with it: it only leads the index and the search keys to romaji's rows.
        case shortened

        /// False for the texts that come last in a row.
        var isSpelledOut: Bool { self != .contracted && self != .shortened }
    }

    /// Stored before a text's glyphs, in the place of one.
    struct Header {
        let glyph: Glyph

        init(_ glyph: Glyph) { self.glyph = glyph }
        init(count: Int, column: Column, source: Source) {
            glyph = Glyph(bits: UInt32(count) << 6 | column.rawValue << 3 | source.rawValue)
        }

        /// A row's first header also says whether the row has a long katakana word.
        var withLongLoanword: Header { Header(Glyph(bits: glyph.bits | 32)) }
        @inline(__always) var hasLongLoanword: Bool { glyph.bits & 32 != 0 }

        @inline(__always) var count: Int { Int(glyph.bits >> 6) }
        @inline(__always) var column: Column { Column(rawValue: glyph.bits >> 3 & 3) ?? .other }
        @inline(__always) var source: Source { Source(rawValue: glyph.bits & 7) ?? .written }
    }

    struct Row: IteratorProtocol {
        fileprivate var position: UnsafePointer<Glyph>
        fileprivate let end: UnsafePointer<Glyph>

        /// Valid before `next` is called.
        var hasLongLoanword: Bool { Header(position.pointee).hasLongLoanword }

        @inline(__always)
        mutating func next() -> (glyphs: Glyphs, header: Header)? {
            guard position < end else { return nil }
            let header = Header(position.pointee)
            let glyphs = Glyphs(start: position + 1, count: header.count)
            position += 1 + glyphs.count
            return (glyphs, header)
        }
    }

    /// Valid only inside `withRows`.
    struct Rows {
        fileprivate let glyphs: UnsafePointer<Glyph>
        fileprivate let starts: UnsafeBufferPointer<Int>

        @inline(__always)
        subscript(rank: Int) -> Row { Row(position: glyphs + starts[rank], end: glyphs + starts[rank + 1]) }
    }

    /// Never empty, so that it always has an address.
    private(set) var glyphs = [Glyph(bits: 0)]
    private var starts = [1]

    var count: Int { starts.count - 1 }

    init() {}

    init(count: Int, table: RomajiTable, cells: @Sendable (Int) -> SearchedCells) {
        let batches = Self.batches(of: count).parallelMap { ranks in
            var writer = RowWriter(table: table)
            for rank in ranks { writer.append(cells(rank)) }
            return writer
        }
        glyphs.reserveCapacity(batches.reduce(1) { $0 + $1.glyphs.count })
        for batch in batches {
            starts += batch.ends.map { [offset = glyphs.count] in offset + $0 }
            glyphs += batch.glyphs
        }
    }

    mutating func append(_ rank: Int, of other: RowTexts) {
        glyphs += other.glyphs[other.starts[rank]..<other.starts[rank + 1]]
        starts.append(glyphs.count)
    }

    /// Ranks in runs that are each worth a thread.
    static func batches(of count: Int) -> [Range<Int>] {
        stride(from: 0, to: count, by: 20_000).map { $0..<min(count, $0 + 20_000) }
    }

    /// Every match, best first, from looking at every row.
    func ranks(matching query: TypedQuery) -> [Int] {
        guard !query.words.isEmpty else { return Array(0..<count) }
        let matches = withRows { rows in
            (0..<count).compactMap { rank in query.tier(in: rows[rank]).map { ($0, rank) } }
        }
        return matches.sorted(by: <).map(\.1)
    }

    func withRows<Value>(_ body: (Rows) -> Value) -> Value {
        withUnsafePointers(glyphs, starts, body)
    }

    private func withUnsafePointers<Value>(
        _ glyphs: UnsafePointer<Glyph>, _ starts: UnsafePointer<Int>, _ body: (Rows) -> Value
    ) -> Value {
        body(Rows(glyphs: glyphs, starts: UnsafeBufferPointer(start: starts, count: count + 1)))
    }
}
