import IMEPolicy

extension Observation {
    var keysToTarget: Int? {
        targetFirstShown.map { shown in typing.eventTimes.partitionPoint { $0 > shown + Self.sameInstant } }
    }
}
