#if canImport(Darwin)
    import Darwin
#else
    import Glibc
#endif

/// SplitMix64, with draws of its own: the standard library may change how it uses a generator between releases,
/// and a seed must give the same corpus for good.
package struct SeededRandom: Sendable {
    private var state: UInt64

    /// Different `stream` values give unrelated sequences from one seed.
    package init(seed: UInt64, stream: UInt64 = 0) {
        state = seed
        state = next() ^ stream
    }

    package mutating func next() -> UInt64 {
        state &+= 0x9e37_79b9_7f4a_7c15
        var mixed = (state ^ (state >> 30)) &* 0xbf58_476d_1ce4_e5b9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94d0_49bb_1331_11eb
        return mixed ^ (mixed >> 31)
    }

    /// Uniform, strictly between 0 and 1.
    package mutating func fraction() -> Double { (Double(next() >> 12) + 0.5) / Double(1 << 52) }

    /// Standard normal, by the Box-Muller transform.
    package mutating func normal() -> Double { (-2 * log(fraction())).squareRoot() * cos(2 * .pi * fraction()) }

    package mutating func below(_ bound: Int) -> Int { Int(next().multipliedFullWidth(by: UInt64(bound)).high) }

    package mutating func chance(_ probability: Double) -> Bool { fraction() < probability }

    /// How many times each of `count` things comes up in `count` draws.
    package mutating func resample(count: Int) -> [Int32] {
        var counts = [Int32](repeating: 0, count: count)
        for _ in 0..<count { counts[below(count)] &+= 1 }
        return counts
    }

    package mutating func pick<Element>(_ choices: [Element]) -> Element { choices[below(choices.count)] }
}
