import IMEMeasurement
import IMEPolicy
import TestSupport

/// Field states 100 ms apart, looking for 的.
func moments(_ fields: [String]) -> [Moment] {
    fields.enumerated().map { Moment(time: Double($0) * 100, field: FieldState(drawn: $1)) }
}

/// One edit at 0, then these screens, a letter for each row.
func observation(_ id: String = "a", _ screens: [(time: Double, rows: String)]) -> Observation {
    var record = BoxLog()
    record.typed(Moment(time: 0, field: FieldState(marked: "ま")))
    for (time, rows) in screens { record.showed(rows.map(String.init), answering: SearchRequest(text: "ま"), at: time) }
    return Observation.reading([record], of: [Typing(id: id, target: "的", eventTimes: [])], visibleRows: 10)[0]
}
