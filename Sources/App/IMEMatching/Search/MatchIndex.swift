/// The `ime` matcher's index. It fills the answer a tier at a time, each from the shortest lists of rows that must hold
/// all of that tier. The lists are in rank order, so a common query stops after a handful of rows.
package struct MatchIndex: Sendable {
    private struct List: Equatable {
        let kind: GramIndex.Kind
        let range: Range<Int>
    }

    /// The rows of a list that have a signature.
    private struct Candidates: Equatable {
        let list: List
        let signature: Signature
    }

    private typealias Match = (rank: UInt32, tier: Tier)

    /// Fewer rows are quicker to read than to index.
    private static let fewestIndexed = 64

    /// A list this short is read once for all tiers, instead of sifted for each.
    private static let longestUnsifted = 64

    /// Reading this many rows takes no longer than looking for a shorter list.
    private static let fewRows = 12

    /// Room for a usual answer is made at once, which saves growing an array several times for each query.
    private static let usualAnswer = 10

    package let matcher: IMEMatcher
    let texts: RowTexts
    /// In the order of `GramIndex.Kind`. None for a few rows.
    private let indexes: [GramIndex]
    private let signatures: [Signature]

    /// `cells` gives the row of each rank, from the one that should come first among equals.
    package init(count: Int, matcher: IMEMatcher, cells: @Sendable (Int) -> SearchedCells) {
        self.init(RowTexts(count: count, table: matcher.table, cells: cells), matcher: matcher)
    }

    init(_ texts: RowTexts, matcher: IMEMatcher) {
        let count = texts.count
        self.matcher = matcher
        self.texts = texts
        signatures = Array(
            RowTexts.batches(of: count).parallelMap { ranks in
                texts.withRows { rows in ranks.map { Signature(row: rows[$0]) } }
            }.joined())
        indexes = count < Self.fewestIndexed ? [] : GramIndex.Kind.allCases.parallelMap { GramIndex($0, texts: texts) }
    }

    /// The first `limit` rows that match and are admitted, best first. A text without words matches every row.
    package func ranks(matching text: String, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        ranks(matching: matcher.query(text), limit: limit, admits: admits)
    }

    func ranks(matching query: TypedQuery, limit: Int, admits: ((Int) -> Bool)?) -> [Int] {
        guard !query.words.isEmpty, !indexes.isEmpty else {
            return Array(texts.ranks(matching: query).lazy.filter { admits?($0) ?? true }.prefix(max(0, limit)))
        }
        let needed = Signature(query: query)
        // The lists of the worst tier, `respelled`, hold the rows of every tier.
        var lists = [Candidates]()
        findCandidates(for: .respelled, of: query, needing: needed, into: &lists)
        guard size(lists) <= Self.fewRows else {
            return ranksByTier(matching: query, needing: needed, limit: limit, admits: admits)
        }
        let matches = lists.flatMap { scan($0, before: .max, for: query, until: .max, of: .exact, admits: admits) }
        var answer: [Int] = []
        for match in matches.sorted(by: { ($0.tier, $0.rank) < ($1.tier, $1.rank) })
        where answer.count < limit && answer.last != Int(match.rank) {
            answer.append(Int(match.rank))
        }
        return answer
    }

    private func ranksByTier(
        matching query: TypedQuery, needing needed: Signature, limit: Int, admits: ((Int) -> Bool)?
    ) -> [Int] {
        var answer: [Int] = []
        answer.reserveCapacity(Self.usualAnswer)
        // A rare query reads a list to its end, and would read it again for each tier.
        var exhausted: [(candidates: Candidates, matches: [Match])] = []
        var lists = [Candidates]()
        var ranks = [UInt32]()
        ranks.reserveCapacity(Self.usualAnswer)
        for tier in Tier.allCases where answer.count < limit {
            let wanted = limit - answer.count
            findCandidates(for: tier, of: query, needing: needed, into: &lists)
            ranks.removeAll(keepingCapacity: true)
            // Once one list has filled the answer, the others need be read only as far.
            var end = UInt32.max
            for candidates in lists {
                let known = exhausted.first { $0.candidates == candidates }?.matches
                let matches =
                    known ?? scan(candidates, before: end, for: query, until: wanted, of: tier, admits: admits)
                let before = ranks.count
                for match in matches where match.tier == tier && ranks.count - before < wanted {
                    ranks.append(match.rank)
                }
                if ranks.count - before == wanted {
                    end = min(end, ranks[ranks.count - 1])
                } else if known == nil {
                    exhausted.append((candidates, matches))
                }
            }
            if lists.count > 1 { ranks.sort() }
            for index in ranks.indices where answer.count < limit && (index == 0 || ranks[index] != ranks[index - 1]) {
                answer.append(Int(ranks[index]))
            }
        }
        return answer
    }

    private func scan(
        _ candidates: Candidates, before end: UInt32, for query: TypedQuery, until wanted: Int, of tier: Tier,
        admits: ((Int) -> Bool)?
    ) -> [Match] {
        texts.withRows { rows in
            var matches = [Match]()
            var count = 0
            var previous = UInt32.max
            for rank in indexes[candidates.list.kind.rawValue].ranks[candidates.list.range] {
                guard rank < end, count < wanted else { break }
                guard rank != previous, signatures[Int(rank)].contains(candidates.signature) else { continue }
                previous = rank
                guard let found = query.tier(in: rows[Int(rank)]), admits?(Int(rank)) ?? true else { continue }
                if matches.isEmpty { matches.reserveCapacity(Self.usualAnswer) }
                matches.append((rank, found))
                if found == tier { count += 1 }
            }
            return matches
        }
    }

    private func findCandidates(
        for tier: Tier, of query: TypedQuery, needing needed: Signature, into lists: inout [Candidates]
    ) {
        guard tier.place == .anywhere, query.words.count > 1 else {
            return findCandidates(for: tier, of: query.whole, needing: needed, into: &lists)
        }
        let choices = query.words.map { word in
            findCandidates(for: tier, of: word, needing: needed, into: &lists)
            return lists
        }
        lists = choices.min { size($0) < size($1) } ?? []
    }

    private func findCandidates(
        for tier: Tier, of word: TypedWord, needing needed: Signature, into lists: inout [Candidates]
    ) {
        lists.removeAll(keepingCapacity: true)
        func add(_ list: List, _ signature: Signature) {
            let candidates = Candidates(list: list, signature: signature)
            if !list.range.isEmpty && !lists.contains(candidates) { lists.append(candidates) }
        }
        for form in word.forms where form.kind == .typed ? tier != .shortenedWhole : tier > .loose {
            // A pending letter gives dozens of spellings. One short list for what they share saves looking each up.
            if form.spellings.count > 1, let stem = form.sureStem, case let shared = list(stem, at: .anywhere),
                shared.range.count <= Self.fewRows
            {
                add(shared, needed)
                continue
            }
            for spelling in form.spellings where spelling.bestTier <= (tier.place == .whole ? .exact : tier) {
                let maySplit = tier >= .loosePrefix && tier.place != .whole
                if maySplit && spelling.isInterleaved {
                    let runs = form.sureRuns(of: spelling)
                    let choices = runs.indices.map { list(runs[$0], at: $0 == 0 ? tier.place : .anywhere) }
                    if let shortest = choices.min(by: { $0.range.count < $1.range.count }) { add(shortest, needed) }
                } else if maySplit, let parts = form.parts(of: spelling) {
                    let head = list(parts.head, at: tier.place)
                    let longerHead = list(parts.longerHead, at: tier.place)
                    let tail = list(parts.tail, at: .anywhere)
                    let isHeadRarer = head.range.count <= longerHead.range.count + tail.range.count
                    for list in isHeadRarer ? [head] : [longerHead, tail] { add(list, needed) }
                } else if form.kind == .romaji {
                    for run in form.runs(of: spelling) { add(list(run, at: tier.place, mayBeShortened: true), needed) }
                } else {
                    let list = list(form[spelling], at: tier.place)
                    let isSifted = tier <= .prefix && list.range.count > Self.longestUnsifted
                    add(list, isSifted ? needed.starting(with: form[spelling]) : needed)
                }
            }
        }
    }

    /// The shortest list that holds every row with these glyphs at that place.
    private func list(_ glyphs: ArraySlice<Glyph>, at place: Tier.Place, mayBeShortened: Bool = false) -> List {
        if place == .whole { return list(.whole, glyphs) }
        var best =
            place == .start ? list(.start, glyphs.prefix(GramIndex.longestStart)) : list(.short, glyphs.prefix(2))
        for start in glyphs.indices.dropLast(2) where !best.range.isEmpty {
            let other =
                mayBeShortened ? list(.short, glyphs[start + 1..<start + 3]) : list(.triple, glyphs[start..<start + 3])
            if other.range.count < best.range.count { best = other }
        }
        return best
    }

    private func list(_ kind: GramIndex.Kind, _ gram: ArraySlice<Glyph>) -> List {
        List(kind: kind, range: indexes[kind.rawValue].list(for: gram))
    }

    private func size(_ lists: [Candidates]) -> Int { lists.reduce(0) { $0 + $1.list.range.count } }
}
