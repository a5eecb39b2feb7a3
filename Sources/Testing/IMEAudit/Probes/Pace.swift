/// How long a probe waits. No time is round, so that a key seldom meets the tick of a clock on the page.
struct Pace {
    /// On a virtual clock waiting costs nothing, so the pauses are longer.
    let isClockVirtual: Bool
    var betweenKeys = 131.0
    /// Long enough for a usual debounce to fire and be answered.
    var pause: Double
    /// After the last key.
    var settling: Double
    var longestPause: Double

    init(_ abilities: BoxAbilities) {
        isClockVirtual = abilities.timeTolerance == 0
        pause = (isClockVirtual ? 1537 : 837) + abilities.latency
        settling = (isClockVirtual ? 4003 : 1303) + abilities.latency
        longestPause = isClockVirtual ? 20_011 : 4011
    }

    /// The pace of a second try. What a key causes recurs at this pace, and what the page's clock causes does not.
    var shifted: Pace {
        var other = self
        other.pause += 419
        return other
    }
}
