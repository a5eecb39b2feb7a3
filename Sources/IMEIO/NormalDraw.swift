import Foundation

extension SeededRandom {
    /// Standard normal, by the Box-Muller transform. It needs Foundation, which IMECore does without.
    package mutating func normal() -> Double { (-2 * log(fraction())).squareRoot() * cos(2 * .pi * fraction()) }
}
