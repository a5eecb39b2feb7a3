import Foundation
import IMEMatching
import IMEPolicy

/// The matchers that apps usually have: a scan for the text's bytes, in catalog order.
struct SubstringMatcher: TextMatching {
    private let matcher: Matcher
    /// Every searched cell, each after a separator, so that one scan serves for prefixes too.
    private var haystack: [UInt8] = []
    private var rowStarts: [Int] = []

    /// No UTF-8 text has this byte.
    private static let separator: UInt8 = 0xFF

    init(_ catalog: Catalog, matcher: Matcher) {
        self.matcher = matcher
        let columns =
            [catalog.names] + (matcher == .kana ? [catalog.readings] : []) + catalog.searchedColumns.map(\.cells)
        for row in 0..<catalog.count {
            rowStarts.append(haystack.count)
            for cells in columns {
                haystack.append(Self.separator)
                haystack += comparable(cells[row]).utf8
            }
        }
        rowStarts.append(haystack.count)
    }

    func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        let needle = needle(for: text)
        var found = [Int]()
        var row = 0
        while found.count < limit, row + 1 < rowStarts.count,
            let offset = Self.find(needle, in: haystack[rowStarts[row]...])
        {
            let hit = rowStarts[row] + offset
            row = rowStarts[row...].partitionPoint { $0 > hit } - 1
            if admits?(row) ?? true { found.append(row) }
            row += 1
        }
        return found
    }

    func covers(_ wide: String, _ narrow: String) -> Bool {
        Self.find(needle(for: wide), in: needle(for: narrow)[...]) != nil
    }

    private func comparable(_ text: String) -> String {
        switch matcher {
        case .caseless: text.lowercased()
        case .kana: text.folded
        case .contains, .prefix, .ime, .imeToggle: text
        }
    }

    private func needle(for text: String) -> [UInt8] {
        (matcher == .prefix ? [Self.separator] : [])
            + comparable(matcher == .caseless ? text.trimmed.nfc : text.nfc).utf8
    }

    /// Looks for the needle's last byte, since in UTF-8 all kana share their first. `String.contains` is far slower.
    private static func find(_ needle: [UInt8], in bytes: ArraySlice<UInt8>) -> Int? {
        guard let last = needle.last else { return 0 }
        return bytes.withUnsafeBytes { bytes -> Int? in
            guard let base = bytes.baseAddress else { return nil }
            var end = needle.count - 1
            while end < bytes.count, let hit = memchr(base + end, Int32(last), bytes.count - end) {
                end = UnsafeRawPointer(hit) - base + 1
                if memcmp(base + end - needle.count, needle, needle.count) == 0 { return end - needle.count }
            }
            return nil
        }
    }
}
