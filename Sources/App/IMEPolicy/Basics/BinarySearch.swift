extension RandomAccessCollection where Index == Int {
    /// The first index whose element passes `test`, where all that fail come before all that pass.
    @inlinable
    package func partitionPoint(where test: (Element) -> Bool) -> Int {
        var low = startIndex
        var high = endIndex
        while low < high {
            let middle = (low + high) / 2
            if test(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
