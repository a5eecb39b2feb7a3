/// Exact percentiles of values that are never negative, without sorting them all, for which a sweep has no time.
/// The values are counted into narrow bins, and only the bin that holds the wanted rank is sorted.
struct Histogram {
    private let values: [Double]
    private var bins = [Int32](repeating: 0, count: 1 << Self.binBits + 1)
    /// Of the values that are not NaN.
    private(set) var count = 0
    private(set) var sum = 0.0

    /// Sixteen doublings from 1, each in 256 bins, so that every whole number below 512 has a bin to itself.
    private static let binBits = 12

    init(_ values: [Double]) {
        self.values = values
        (count, sum) = bins.withUnsafeMutableBufferPointer { bins in
            var (count, sum) = (0, 0.0)
            for value in values where !value.isNaN {
                bins[Self.bin(of: value)] &+= 1
                (count, sum) = (count &+ 1, sum + value)
            }
            return (count, sum)
        }
    }

    /// By nearest rank.
    func percentile(_ percent: Int) -> Double? {
        guard count > 0 else { return nil }
        var (rank, bin) = ((count * percent + 99) / 100, 0)
        while rank > bins[bin] {
            rank -= Int(bins[bin])
            bin += 1
        }
        let size = Int(bins[bin])
        var members = [Double](unsafeUninitializedCapacity: size + 1) { members, count in
            // Written every time and kept only for a member, since a branch here is mispredicted half the time.
            var kept = 0
            for value in values {
                members[kept] = value
                kept &+= (Self.bin(of: value) == bin ? 1 : 0) & (value.isNaN ? 0 : 1)
            }
            count = kept
        }
        if members.contains(where: { [first = members[0]] in $0 != first }) { members.sort() }
        return members[rank - 1]
    }

    /// The bits of a positive float rise with its value.
    @inline(__always)
    private static func bin(of value: Double) -> Int {
        let steps = Int(value.magnitude.bitPattern >> 44) - Int(1.0.bitPattern >> 44)
        return min(max(steps + 1, 0), 1 << binBits)
    }
}
