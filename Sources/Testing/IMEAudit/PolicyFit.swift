import IMEPolicy

/// The simplest policy whose requests come nearest to those that a box sent.
package struct PolicyFit: Sendable {
    struct Sample {
        let probe: Probe
        let result: ProbeResult
    }

    package let policy: Policy
    /// In how many of the typed traces the policy sends the same texts at the same times.
    package let matched: Int
    package let typed: Int
    /// Whether it does so in every search. The rhythms, which are made to be awkward, then only break ties.
    package let isExact: Bool

    /// Nil if no policy matches even half of the traces.
    init?(searches: [Sample], rhythms: [Sample], abilities: BoxAbilities, showsAnyAnswer: Bool) {
        let samples = searches + rhythms
        guard samples.contains(where: { !$0.result.requests.isEmpty }) else { return nil }
        let required = searches.contains { !$0.result.requests.isEmpty } ? searches.count : samples.count
        let replays = samples.map { RequestReplay($0.probe, latency: abilities.latency) }
        // A missed search outweighs all the rhythms together.
        let costs = samples.indices.map { $0 < required ? rhythms.count + 1 : 1 }
        var best: (policy: Policy, misses: [Int])?
        var lowestCost = costs.reduce(0, +) / 2 + 1
        for text in PolicyGuesses(from: samples, tolerance: abilities.timeTolerance).all where lowestCost > 0 {
            // Most options apply to only some kinds, and the parser knows which.
            guard let policy = try? Policy(text + (showsAnyAnswer ? ",responses=any" : "")) else { continue }
            var misses = [Int]()
            var cost = 0
            for index in samples.indices where cost < lowestCost {
                let sent = replays[index].requests(under: policy)
                let seen = samples[index].result.requests
                let isSame = sent.elementsEqual(seen) {
                    $0.text == $1.text && abs($0.time - $1.time) <= abilities.timeTolerance + 0.01
                }
                if !isSame {
                    misses = misses + [index]
                    cost = cost + costs[index]
                }
            }
            if cost < lowestCost {
                best = (policy, misses)
                lowestCost = cost
            }
        }
        guard let best else { return nil }
        policy = best.policy
        matched = samples.count - best.misses.count
        typed = samples.count
        isExact = best.misses.allSatisfy { $0 >= required }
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
        "on=change", "on=commit",
    ]

    init(from samples: [PolicyFit.Sample], tolerance: Double) {
        // The true delay is the gap from an edit to a request that recurs most. On the wall clock a timer is only
        // ever late, and people choose round numbers.
        func rounded(_ gap: Double) -> Double { tolerance == 0 ? gap.tidied : ((gap + 2) / 50).rounded(.down) * 50 }
        var gaps: [Double: Int] = [:]
        var openings: [Double: Int] = [:]
        for sample in samples {
            let edits = sample.probe.steps.map(\.time)
            let requests = sample.result.requests.map(\.time)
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
        shortestText = samples.flatMap(\.result.requests).map(\.text.scalarCount).min() ?? 0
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
