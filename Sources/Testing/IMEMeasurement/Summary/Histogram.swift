/// Exact percentiles of values that are never negative, without sorting them all, for which a sweep has no time.
/// The values are counted into narrow bins, and only the bin that holds the wanted rank is sorted.
struct Histogram {
    private struct Bin {
        var count = 0
        var least = Double.infinity
        var most = 0.0
    }

    private let values: [Double]
    private let bins: [Bin]
    let sum: Double

    /// Sixteen doublings from 1, each in 256 bins, so that every whole number below 512 has a bin to itself.
    private static let binBits = 12

    init(_ values: [Double]) {
        var bins = [Bin](repeating: Bin(), count: 1 << Self.binBits + 1)
        var sum = 0.0
        for value in values {
            let index = Self.bin(of: value)
            let old = bins[index]
            bins[index] = Bin(
                count: old.count + 1, least: min(old.least, value.magnitude), most: max(old.most, value.magnitude))
            sum += value
        }
        self.values = values
        self.bins = bins
        self.sum = sum
    }

    /// By nearest rank.
    func percentile(_ percent: Int) -> Double? {
        guard !values.isEmpty else { return nil }
        var rank = (values.count * percent + 99) / 100
        var index = 0
        while rank > bins[index].count {
            rank -= bins[index].count
            index += 1
        }
        let least = bins[index].least
        let most = bins[index].most
        if least == most { return least }
        // One comparison, since the first of two would be mispredicted for half of the values.
        let low = least.bitPattern
        let span = most.bitPattern - least.bitPattern
        return values.filter { $0.magnitude.bitPattern &- low <= span }.sorted()[rank - 1]
    }

    /// The bits of a positive float rise with its value.
    private static func bin(of value: Double) -> Int {
        let steps = Int(value.magnitude.bitPattern >> 44) - Int(1.0.bitPattern >> 44)
        return min(max(steps + 1, 0), 1 << binBits)
    }
}
