/// Exact percentiles of values that are never negative, without sorting them all, for which a sweep has no time.
/// The values are counted into narrow bins, and only the bin that holds the wanted rank is sorted.
struct Histogram {
    private let values: [Double]
    private let bins: [Int32]
    let sum: Double

    /// Sixteen doublings from 1, each in 256 bins, so that every whole number below 512 has a bin to itself.
    private static let binBits = 12

    init(_ values: [Double]) {
        var (bins, sum) = ([Int32](repeating: 0, count: 1 << Self.binBits + 1), 0.0)
        for value in values {
            bins[Self.bin(of: value)] += 1
            sum += value
        }
        (self.values, self.bins, self.sum) = (values, bins, sum)
    }

    /// By nearest rank.
    func percentile(_ percent: Int) -> Double? {
        guard !values.isEmpty else { return nil }
        var (rank, bin) = ((values.count * percent + 99) / 100, 0)
        while rank > bins[bin] {
            rank -= Int(bins[bin])
            bin += 1
        }
        var members = values.filter { Self.bin(of: $0) == bin }
        if members.contains(where: { [first = members[0]] in $0 != first }) { members.sort() }
        return members[rank - 1]
    }

    /// The bits of a positive float rise with its value.
    private static func bin(of value: Double) -> Int {
        let steps = Int(value.magnitude.bitPattern >> 44) - Int(1.0.bitPattern >> 44)
        return min(max(steps + 1, 0), 1 << binBits)
    }
}
