extension Observation {
    var timeWithoutRows: Double {
        let edits = typing.edits
        var (total, next, isBare) = (0.0, 0, true)
        for index in edits.indices.dropLast() {
            let (hasText, end) = (edits[index].field.text != .empty, edits[index + 1].time)
            var from = edits[index].time
            while next < screens.count, screens[next].time < end {
                let drawn = max(from, screens[next].time)
                if hasText && isBare { total += drawn - from }
                (from, isBare) = (drawn, screens[next].rowCount == 0)
                next += 1
            }
            if hasText && isBare { total += end - from }
        }
        return total
    }
}
