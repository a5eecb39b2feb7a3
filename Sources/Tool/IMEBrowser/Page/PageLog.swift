import IMESupport

/// What a page did from time 0 on. No secret is left in it.
package struct PageLog: Sendable {
    package struct Request: Sendable {
        package enum Kind: String, Sendable { case fetch, xhr, jsonp, beacon, socket }

        package let time: Double
        package let kind: Kind
        package let method: String
        package let url: String
        package let body: String?
        /// The text, of those that the field has held, that it carries; failing that, the field's.
        package let text: String
        package let carriesText: Bool
        package let isQuery: Bool
        /// It never reached a server.
        package let wasStopped: Bool
        /// Nil if it was stopped, or the page aborted it.
        package let answeredAt: Double?
        package let failure: String?
        package let stack: String
        /// When its latency was over.
        let dueAt: Double

        /// Some services say with a 404 that they found nothing.
        var hasFailed: Bool { failure != nil && failure != "HTTP 404" }

        /// Without its query string, where a key may be.
        var address: String { String(url.prefix { $0 != "?" }) }
    }

    package struct Screen: Equatable, Sendable {
        package let time: Double
        package let rows: [String]
    }

    /// An attempt to leave the page or to cover it. Only a change of history is let through.
    package struct Act: Sendable {
        package enum Kind: String, Sendable { case navigation, history, submit, popup, dialog }

        package let time: Double
        package let kind: Kind
        package let detail: String
        package let stack: String
    }

    package let requests: [Request]
    package let initialRows: [String]
    package let screens: [Screen]
    package let acts: [Act]
    /// When each key of a replay reached the page, which on the wall clock is a little late.
    let keyTimes: [Double]
    /// How long the page was kept from running, on the wall clock.
    let lag: Double

    init(_ json: JSON, redacting: (String) -> String) {
        func items(_ key: String) -> [JSON] { json[key]?.array ?? [] }
        func text(_ value: JSON?) -> String { redacting(value?.string ?? "") }
        requests = items("requests").map {
            Request(
                time: $0["time"]?.number ?? 0, kind: Request.Kind(rawValue: $0["kind"]?.string ?? "") ?? .fetch,
                method: text($0["method"]), url: text($0["url"]), body: $0["body"].map(text),
                text: $0["text"]?.string ?? "",
                carriesText: $0["carriesText"]?.bool == true, isQuery: $0["isQuery"]?.bool == true,
                wasStopped: $0["wasStopped"]?.bool == true, answeredAt: $0["answeredAt"]?.number,
                failure: $0["failure"].map(text), stack: text($0["stack"]), dueAt: $0["dueAt"]?.number ?? 0)
        }
        initialRows = items("initialRows").map(text)
        screens = items("screens").map {
            Screen(time: $0["time"]?.number ?? 0, rows: ($0["rows"]?.array ?? []).map(text))
        }
        acts = items("acts").compactMap { act in
            Act.Kind(rawValue: act["kind"]?.string ?? "").map {
                Act(time: act["time"]?.number ?? 0, kind: $0, detail: text(act["detail"]), stack: text(act["stack"]))
            }
        }
        keyTimes = items("keyTimes").compactMap(\.number)
        lag = json["lag"]?.number ?? 0
    }

    package var showsRows: Bool { !initialRows.isEmpty || !screens.isEmpty }
}
