import IMECatalog
import IMEMeasurement
import IMEPolicy

/// The matcher that comes nearest to giving the rows that a real search box showed.
package struct MatcherFit {
    /// Among equals, the weakest.
    package let nearest: SearchIndex
    /// Whether it gives them on nine screens in ten, in whatever order.
    package let isClose: Bool

    package init(to box: Run, index: (Matcher) -> SearchIndex) {
        // A box may empty its list while it waits, so only the last screen for a text says what it found.
        let screens = box.observations.flatMap { seen in
            Dictionary(seen.shown.map { ($0.request, $0.names) }) { $1 }.filter { !$0.key.isEmpty }
        }
        let screenful = screens.map(\.value.count).max() ?? 0
        let scores = [Matcher.contains, .prefix, .caseless, .kana, .ime].map(index).map { index in
            let agreed = screens.count { request, rows in
                let names = index.rows(for: request).map(\.name)
                // A client that ranks one page of a keyed search may find fewer than the whole catalog has.
                let mayFindFewer = index.matcher == .ime && names.count > screenful && !rows.isEmpty
                return (mayFindFewer || rows.count == min(names.count, screenful))
                    && rows.allSatisfy { row in names.contains(row) || names.contains { row.contains($0) } }
            }
            return (index: index, agreed: agreed)
        }
        let best = scores.dropFirst().reduce(scores[0]) { $1.agreed > $0.agreed ? $1 : $0 }
        nearest = best.index
        isClose = screenful > 0 && best.agreed * 10 >= screens.count * 9
    }
}
