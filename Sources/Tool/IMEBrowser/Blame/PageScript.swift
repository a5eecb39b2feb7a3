import Foundation

/// One of a page's scripts, and how often each part of it ran. Offsets are in UTF-16 units.
struct PageScript: Sendable {
    struct Block: Sendable {
        let range: Range<Int>
        let runs: Int
    }

    let url: String
    /// Where it starts in its file, counted from 0. That matters for a script within HTML.
    let firstLine: Int
    let firstColumn: Int
    let text: [UInt16]
    let sourceMap: String?
    /// Each is the function as a whole, then the blocks in it that ran another number of times, the outer ones first.
    let functions: [[Block]]

    func isSame(as other: PageScript) -> Bool {
        url == other.url && firstLine == other.firstLine && firstColumn == other.firstColumn
    }

    func text(in range: Range<Int>) -> String {
        String(decoding: text[range.clamped(to: text.indices)], as: UTF16.self)
    }

    /// Counted from 1, as stacks and editors do.
    func position(of offset: Int) -> (line: Int, column: Int) {
        let breaks = text[..<offset].count { $0 == 0x0A }
        return (firstLine + breaks + 1, offset - line(around: offset).lowerBound + 1 + (breaks == 0 ? firstColumn : 0))
    }

    /// Nil if the place is not in this script.
    func offset(line: Int, column: Int) -> Int? {
        let lines = text.split(separator: 0x0A, omittingEmptySubsequences: false)
        guard lines.indices.contains(line - 1 - firstLine) else { return nil }
        let offset = lines[line - 1 - firstLine].startIndex + column - 1 - (line - 1 == firstLine ? firstColumn : 0)
        return text.indices.contains(offset) ? offset : nil
    }

    func line(around offset: Int) -> Range<Int> {
        (text[..<offset].lastIndex(of: 0x0A).map { $0 + 1 } ?? 0)..<(text[offset...].firstIndex(of: 0x0A) ?? text.count)
    }

    /// The tests that match `pattern` and that this run and `control` came out of differently, each with its function.
    func tests(matching pattern: NSRegularExpression, partingFrom control: PageScript?) -> [(
        offset: Int, function: Range<Int>
    )] {
        functions.compactMap { blocks in
            guard let whole = blocks.first, whole.runs > 0 else { return nil }
            guard let others = control?.functions.first(where: { $0.first?.range == whole.range }), others[0].runs > 0
            else {
                // A handler that is bound to the key by name, as in `Enter: () =>`, runs only for that key.
                let start = whole.range.lowerBound
                return lastMatch(of: pattern, in: (start - 30)..<(start + 20)).map { ($0, whole.range) }
            }
            func runs(_ blocks: [Block], at offset: Int) -> Int? { blocks.last { $0.range.contains(offset) }?.runs }
            let partings = (blocks + others).map(\.range.lowerBound).sorted().filter {
                $0 > whole.range.lowerBound && runs(blocks, at: $0) != runs(others, at: $0)
            }
            // The test stands just before its branch, or opens it, as `case "Enter":` does.
            let test = partings.lazy.compactMap {
                lastMatch(of: pattern, in: max(whole.range.lowerBound, $0 - 160)..<($0 + 24))
            }.first
            return test.map { ($0, whole.range) }
        }
    }

    private func lastMatch(of pattern: NSRegularExpression, in range: Range<Int>) -> Int? {
        let range = range.clamped(to: text.indices)
        let matches = pattern.matches(in: text(in: range), range: NSRange(0..<range.count))
        return matches.last.map { range.lowerBound + $0.range.location }
    }
}
