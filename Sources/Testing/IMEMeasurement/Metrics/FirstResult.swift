extension Observation {
    var timeToFirstResult: Double? { screens.first { $0.rowCount > 0 }.map { $0.time - typing.start } }
}
