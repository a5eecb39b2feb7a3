import IMECore
import IMEText
import IMEThreads

/// The texts that each row can be matched by, in one block of memory, with the rows in rank order.
///
/// A row holds its name, its reading, any further searched columns, and then what its Latin words become when they
/// are typed with the IME on. Each is a header (the length, and whether a match is only loose) and then its glyphs.
struct RowKeys: Sendable {
    struct Row: IteratorProtocol {
        fileprivate var position: UnsafePointer<Glyph>
        fileprivate let end: UnsafePointer<Glyph>

        @inline(__always)
        mutating func next() -> (glyphs: Glyphs, isLoose: Bool)? {
            guard position < end else { return nil }
            let header = position.pointee.bits
            let glyphs = Glyphs(start: position + 1, count: Int(header >> 1))
            position += 1 + glyphs.count
            return (glyphs, header & 1 == 1)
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
    /// Each rank's position in the catalog: heavier rows first, then catalog order.
    let positions: [Int]

    var count: Int { positions.count }

    init(_ catalog: Catalog, table: RomajiTable) {
        let order =
            catalog.weights.map { weights in weights.indices.sorted { weights[$0] > weights[$1] } }
            ?? Array(0..<catalog.count)
        positions = order
        for batch in order.batches(of: 20_000).parallelMap({ Self.keys(of: $0, in: catalog, table: table) }) {
            starts += batch.ends.map { [offset = glyphs.count] in offset + $0 }
            glyphs += batch.glyphs
        }
    }

    func withRows<Value>(_ body: (Rows) -> Value) -> Value {
        withUnsafePointers(glyphs, starts, body)
    }

    private func withUnsafePointers<Value>(
        _ glyphs: UnsafePointer<Glyph>, _ starts: UnsafePointer<Int>, _ body: (Rows) -> Value
    ) -> Value {
        body(Rows(glyphs: glyphs, starts: UnsafeBufferPointer(start: starts, count: count + 1)))
    }

    private static func keys(
        of positions: ArraySlice<Int>, in catalog: Catalog, table: RomajiTable
    ) -> (glyphs: [Glyph], ends: [Int]) {
        var (glyphs, ends) = ([Glyph](), [Int]())
        /// Returns whether the text has Latin letters.
        func append(_ text: String, isLoose: Bool = false) -> Bool {
            let header = glyphs.count
            glyphs.append(Glyph(bits: 0))
            Glyph.append(text, to: &glyphs)
            glyphs[header] = Glyph(bits: UInt32(glyphs.count - header - 1) << 1 | (isLoose ? 1 : 0))
            return glyphs[(header + 1)...].contains { (0x61...0x7A).contains($0.plain) }
        }
        let columns = [catalog.names, catalog.readings] + catalog.searchedColumns.map(\.cells)
        for position in positions {
            var latin: [String] = []
            for cells in columns where append(cells[position]) { latin.append(cells[position]) }
            for form in latin.flatMap(table.formsTypedWithIMEOn) { _ = append(form, isLoose: true) }
            ends.append(glyphs.count)
        }
        return (glyphs, ends)
    }
}
