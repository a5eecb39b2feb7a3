import IMEText
import IMEThreads

/// The `ime` matcher. It fills the answer a tier at a time, each from the shortest lists of rows that must hold all of
/// that tier. The lists are in rank order, so a common query stops after a handful of rows.
struct IMEMatcher: TextMatching {
    private struct List: Hashable {
        let index: Int
        let range: Range<Int>
    }

    private typealias Match = (rank: UInt32, tier: Tier)

    private let keys: RowKeys
    /// In the order of `GramIndex.Kind`.
    private let indexes: [GramIndex]
    private let pending: PendingLetters
    private let allowsToggle: Bool

    init(_ catalog: Catalog, table: RomajiTable, allowsToggle: Bool) {
        let keys = RowKeys(catalog, table: table)
        self.keys = keys
        indexes = GramIndex.Kind.allCases.parallelMap { GramIndex($0, keys: keys) }
        pending = table.rules == RomajiTable.standard.rules ? .standard : PendingLetters(table)
        self.allowsToggle = allowsToggle
    }

    func covers(_ wide: String, _ narrow: String) -> Bool { query(wide).covers(query(narrow)) }

    func positions(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        let query = query(text)
        guard !query.words.isEmpty else {
            return Array(keys.positions.lazy.filter { admits?($0) ?? true }.prefix(limit))
        }
        var positions: [Int] = []
        // A rare query reads a list to its end, and would read it again for each tier.
        var exhausted: [(list: List, matches: [Match])] = []
        for tier in Tier.allCases where positions.count < limit {
            let wanted = limit - positions.count
            var ranks: [UInt32] = []
            let lists = lists(holding: tier, of: query)
            for list in lists {
                let known = exhausted.first { $0.list == list }?.matches
                let matches = known ?? scan(list, for: query, until: wanted, of: tier, admits: admits)
                let before = ranks.count
                for match in matches where match.tier == tier && ranks.count - before < wanted {
                    ranks.append(match.rank)
                }
                if known == nil && ranks.count - before < wanted { exhausted.append((list, matches)) }
            }
            if lists.count > 1 { ranks.sort() }
            for index in ranks.indices where positions.count < limit && (index == 0 || ranks[index] != ranks[index - 1])
            {
                positions.append(keys.positions[Int(ranks[index])])
            }
        }
        return positions
    }

    /// The same answer from looking at every row, which is what the index is tested against.
    func positionsByScanning(matching text: String) -> [Int] {
        let query = query(text)
        let tiers = keys.withRows { rows in
            (0..<keys.count).map { query.words.isEmpty ? .exact : query.tier(in: rows[$0]) }
        }
        return Tier.allCases.flatMap { tier in tiers.indices.filter { tiers[$0] == tier } }.map { keys.positions[$0] }
    }

    private func query(_ text: String) -> TypedQuery { TypedQuery(text, pending: pending, allowsToggle: allowsToggle) }

    private func scan(_ list: List, for query: TypedQuery, until wanted: Int, of tier: Tier, admits: ((Int) -> Bool)?)
        -> [Match]
    {
        keys.withRows { rows in
            var (matches, count, previous) = ([Match](), 0, UInt32.max)
            for rank in indexes[list.index].ranks[list.range] where rank != previous {
                previous = rank
                guard let found = query.tier(in: rows[Int(rank)]), admits?(keys.positions[Int(rank)]) ?? true else {
                    continue
                }
                matches.append((rank, found))
                if found == tier { count += 1 }
                if count == wanted { break }
            }
            return matches
        }
    }

    private func lists(holding tier: Tier, of query: TypedQuery) -> [List] {
        switch tier {
        case .exact, .prefix, .loosePrefix: lists(holding: tier, of: query.whole)
        case .substring, .loose: query.words.map { lists(holding: tier, of: $0) }.min { size($0) < size($1) } ?? []
        }
    }

    private func lists(holding tier: Tier, of word: TypedWord) -> [List] {
        var lists: [List] = []
        for spelling in word.spellings where spelling.bestTier <= tier {
            // In a loose match, the kana after a kanji may come from another key.
            let isSplit = tier >= .loosePrefix && spelling.headCount > 0
            let glyphs = word[spelling].prefix(isSplit ? spelling.headCount : spelling.count)
            let list =
                tier == .exact
                ? list(.whole, glyphs) : shortestList(for: glyphs, atStart: tier == .prefix || tier == .loosePrefix)
            if !list.range.isEmpty && !lists.contains(list) { lists.append(list) }
        }
        return lists
    }

    private func shortestList(for glyphs: ArraySlice<Glyph>, atStart: Bool) -> List {
        var best = atStart ? list(.start, glyphs.prefix(GramIndex.longestStart)) : list(.short, glyphs.prefix(2))
        for start in glyphs.indices.dropLast(2) {
            let triple = list(.triple, glyphs[start..<start + 3])
            if triple.range.count < best.range.count { best = triple }
        }
        return best
    }

    private func list(_ kind: GramIndex.Kind, _ gram: ArraySlice<Glyph>) -> List {
        List(index: kind.rawValue, range: indexes[kind.rawValue].list(for: gram))
    }

    private func size(_ lists: [List]) -> Int { lists.reduce(0) { $0 + $1.range.count } }
}
