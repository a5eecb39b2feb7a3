extension Observation {
    var timeToTarget: Double? { targetFirstShown.map { $0 - typing.start } }

    /// On the trace's clock.
    package var targetFirstShown: Double? { screens.first { $0.targetRow != nil }?.time }
}
