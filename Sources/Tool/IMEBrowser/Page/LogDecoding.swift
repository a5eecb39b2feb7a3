import IMEMeasurement
import IMEPolicy
import IMESupport

extension BoxLog {
    /// `json` comes from `log()` in Injected/driver.js, whose times count from `start`. `moments` are what was typed.
    init(_ json: JSON, typing moments: [Moment], from start: Double) {
        func items(_ key: String) -> [JSON] { json[key]?.array ?? [] }
        func time(_ value: JSON?) -> Double { (start + (value?.number ?? 0)).tidied }
        func stamp(_ value: JSON?) -> Stamp { Stamp(time: time(value?["time"]), order: value?["order"]?.number ?? 0) }
        func names(_ value: JSON?) -> [String] { value?.array?.compactMap(\.string) ?? [] }
        self.init()
        // On the wall clock, a key arrives a little late.
        keys = zip(items("keys").map(stamp), moments).map {
            ($0, Moment(time: $0.time, cause: $1.cause, field: $1.field))
        }
        messages = items("requests").map { entry in
            var message = Message(SearchRequest(text: entry["text"]?.string ?? ""), sent: stamp(entry["sent"]))
            message.channel = Message.Channel(rawValue: entry["kind"]?.string ?? "") ?? .fetch
            message.method = entry["method"]?.string ?? ""
            message.url = entry["url"]?.string ?? ""
            message.stack = entry["stack"]?.string ?? ""
            message.carriesText = entry["carriesText"]?.bool == true
            message.isQuery = entry["isQuery"]?.bool == true
            message.isSearch = message.isQuery && json["namesSearches"]?.bool == true
            message.wasStopped = entry["wasStopped"]?.bool == true
            message.dueAt = time(entry["dueAt"])
            message.answered = entry["answered"].map(stamp)
            message.failure = entry["failure"]?.string
            return message
        }
        initialRows = names(json["initialRows"])
        screens = items("screens").map { Screen(names($0["rows"]), shown: stamp($0["shown"])) }
        acts = items("acts").compactMap { act in
            guard let kind = Effect.Kind(rawValue: act["kind"]?.string ?? "") else { return nil }
            let detail = act["detail"]?.string ?? ""
            return (
                time(act["time"]), Effect(kind, kind == .changedPage ? detail : detail.asSteadyAddress),
                act["stack"]?.string ?? ""
            )
        }
    }
}
