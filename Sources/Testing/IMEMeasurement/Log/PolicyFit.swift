import IMEPolicy

/// The simplest policy whose requests come nearest to those that a box sent.
package struct PolicyFit: Sendable {
    package let policy: Policy
    /// In how many of the logs the policy sends the same texts at the same times.
    package let matched: Int
    package let typed: Int
    /// Whether it does so in every search. The rhythms, which are made to be awkward, then only break ties.
    package let isExact: Bool

    /// Nil if no policy matches even half of the logs. `tolerance` is how far a time may be off.
    package init?(searches: [BoxLog], rhythms: [BoxLog], latency: Double, tolerance: Double, showsAnyAnswer: Bool) {
        let logs = searches + rhythms
        let sent = logs.map(\.searches)
        guard sent.contains(where: { !$0.isEmpty }) else { return nil }
        let required = sent.prefix(searches.count).contains { !$0.isEmpty } ? searches.count : logs.count
        let replays = logs.map { SingleSearch(moments: $0.moments) }
        // A missed search outweighs all the rhythms together.
        let costs = logs.indices.map { $0 < required ? rhythms.count + 1 : 1 }
        var best: (policy: Policy, misses: [Int])?
        var lowestCost = costs.reduce(0, +) / 2 + 1
        for text in PolicyGuesses(from: logs, tolerance: tolerance).all where lowestCost > 0 {
            // Most options apply to only some kinds, and the parser knows which.
            guard let policy = try? Policy(text + (showsAnyAnswer ? ",responses=any" : "")) else { continue }
            var misses: [Int] = []
            var cost = 0
            for index in logs.indices where cost < lowestCost {
                let replayed = (try? replays[index].replay(policy) { _ in (latency, []) })?.sent ?? []
                let isSame = replayed.elementsEqual(sent[index]) {
                    $0.request == $1.request && abs($0.time - $1.sent.time) <= tolerance + 0.01
                }
                guard !isSame else { continue }
                misses.append(index)
                cost += costs[index]
            }
            guard cost < lowestCost else { continue }
            best = (policy, misses)
            lowestCost = cost
        }
        guard let best else { return nil }
        policy = best.policy
        matched = logs.count - best.misses.count
        typed = logs.count
        isExact = best.misses.allSatisfy { $0 >= required }
    }

    /// A box that searches locally shows its policy only by how long after a key its rows change.
    package static func drawingPolicy(in logs: [BoxLog]) -> Policy? {
        let changes = logs.flatMap { log in
            log.screens.compactMap { screen in
                log.keys.last { $0.typed < screen.shown }.map {
                    (delay: screen.shown.time - $0.typed.time, isComposing: $0.moment.field.isComposing)
                }
            }
        }
        let delays = changes.map(\.delay).sorted()
        // Drawing may wait for the next frame.
        guard !delays.isEmpty, delays[delays.count * 9 / 10] - delays[delays.count / 10] <= 35 else { return nil }
        let delay = (delays[delays.count / 10] / 50).rounded(.down) * 50
        let waitsForCommit = !changes.contains(where: \.isComposing)
        guard delay > 0 else { return waitsForCommit ? .commitOnly : .live }
        return try? Policy("debounce:\(delay.plain)" + (waitsForCommit ? ",on=commit" : ""))
    }
}

/// Policies worth trying, with numbers read off the requests.
private struct PolicyGuesses {
    private let delays: [Double]
    private let longestWaits: [Double]
    private let shortestText: Int

    private static let switches = [
        "distinct", "flush-on-commit", "outside-composition", "skip-pending", "leading", "trailing=false", "cache",
        "on=change", "on=commit",
    ]

    init(from logs: [BoxLog], tolerance: Double) {
        // The true delay is the gap from an edit to a request that recurs most. On the wall clock a timer is only
        // ever late, and people choose round numbers.
        func rounded(_ gap: Double) -> Double { tolerance == 0 ? gap.tidied : ((gap + 2) / 50).rounded(.down) * 50 }
        var gaps: [Double: Int] = [:]
        var openings: [Double: Int] = [:]
        for log in logs {
            let edits = log.keys.map(\.typed.time)
            let requests = log.searches.map(\.sent.time)
            for request in requests {
                let earlier = edits.filter { $0 <= request }
                for gap in Set(earlier.suffix(8).map { rounded(request - $0) }) where gap > 0 {
                    gaps[gap, default: 0] += 1
                }
                if let last = earlier.last, request > last { gaps[rounded(request - last), default: 0] += 1 }
            }
            if let edit = edits.first, let request = requests.first(where: { $0 > edit + tolerance }) {
                openings[rounded(request - edit), default: 0] += edits.contains { $0 > request } ? edits.count : 0
            }
        }
        func commonest(_ counts: [Double: Int]) -> [Double] {
            counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(3).map(\.key)
        }
        delays = commonest(gaps)
        longestWaits = commonest(openings)
        shortestText = logs.flatMap(\.searches).map(\.request.text.scalarCount).min() ?? 0
    }

    /// Those with the fewest options first.
    var all: [String] {
        // Where several timers fit alike, the commonest is the likeliest.
        let kinds = (["debounce"] + TimerRules.names).withoutRepeats
        let heads = (kinds + delays.flatMap { delay in kinds.map { "\($0):\(delay.plain)" } })
            .filter { (try? Policy($0)) != nil }
        let options =
            (shortestText > 1 ? ["min-length=\(shortestText)"] : []) + longestWaits.map { "max-wait=\($0.plain)" }
            + Self.switches
        var level = heads.map { (text: $0, next: 0) }
        var texts = heads
        for _ in 1...3 {
            level = level.flatMap { text, next in
                (next..<options.count).map { (text: text + "," + options[$0], next: $0 + 1) }
            }.filter { (try? Policy($0.text)) != nil }
            texts += level.map(\.text)
        }
        return texts
    }
}
