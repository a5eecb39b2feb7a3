extension Observation {
    var timeWithoutRows: Double {
        let edits = typing.edits
        var total = 0.0
        var next = 0
        var isBare = true
        for index in edits.indices.dropLast() {
            let hasText = edits[index].field.text != .empty
            let end = edits[index + 1].time
            var from = edits[index].time
            while next < screens.count, screens[next].time < end {
                let drawn = max(from, screens[next].time)
                if hasText && isBare { total += drawn - from }
                from = drawn
                isBare = screens[next].rowCount == 0
                next += 1
            }
            if hasText && isBare { total += end - from }
        }
        return total
    }
}
