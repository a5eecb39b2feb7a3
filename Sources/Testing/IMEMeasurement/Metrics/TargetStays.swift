extension Observation {
    var timeUntilTargetStays: Double? {
        let first = screens.lastIndex { $0.targetRow == nil }.map { $0 + 1 } ?? 0
        return first < screens.count ? screens[first].time - typing.start : nil
    }
}
