import IMEPolicy

/// What happened in one search box, a page or a view model, during one search. Times are on the trace's clock.
///
/// It holds what was seen and no conclusions. `SearchEndpoints` reads from it which messages are searches, and
/// `ScreenAttribution` which text each screen answers.
package struct BoxLog: Sendable {
    /// When something happened. Several things may happen at one time, so they are compared by their order.
    package struct Stamp: Comparable, Sendable {
        package let time: Double
        let order: Double

        package init(time: Double, order: Double) {
            self.time = time
            self.order = order
        }

        /// Straight after this, and before anything else in the log.
        package var next: Stamp { Stamp(time: time, order: order + 0.5) }

        package static func < (left: Stamp, right: Stamp) -> Bool { left.order < right.order }
    }

    /// Anything that the box sent: a search, a saved draft, a chat's message.
    package struct Message: Sendable {
        package enum Channel: String, Sendable { case app, fetch, xhr, jsonp, beacon, socket }

        package let sent: Stamp
        /// The text, of those that the field has held, that it carries; failing that, the field's.
        package let request: SearchRequest
        package var carriesText = true
        /// Whether it counts in the `queries` metric.
        package var isQuery = true
        /// Whether the rows depend on it. For a page, `SearchEndpoints` decides.
        package var isSearch = true
        package var channel = Channel.app
        package var method = ""
        package var url = ""
        package var stack = ""
        /// It never reached a server.
        package var wasStopped = false
        /// When its latency was over.
        package var dueAt = 0.0
        /// Nil if it was stopped, or the box gave it up.
        package var answered: Stamp?
        package var failure: String?
        /// The names in its answer, which only a view model's log has.
        package var rows: [String]?
        /// How many rows the backend sent, where that is known.
        package var rowCount: Int?

        package init(_ request: SearchRequest, sent: Stamp) {
            self.request = request
            self.sent = sent
        }

        /// Some services say with a 404 that they found nothing.
        var hasFailed: Bool { failure != nil && failure != "HTTP 404" }

        /// Without its query string.
        package var address: String { String(url.prefix { $0 != "?" && $0 != "#" }) }
    }

    /// A change of the rows, or the box's own word that it drew them.
    package struct Screen: Sendable {
        package let shown: Stamp
        package let rows: [String]
        /// What the box says that the rows answer.
        package let request: SearchRequest?

        package init(_ rows: [String], shown: Stamp, answering request: SearchRequest? = nil) {
            self.rows = rows
            self.shown = shown
            self.request = request
        }
    }

    package var keys: [(typed: Stamp, moment: Moment)] = []
    /// For each key, the field's text just before the next one, or at the end. Empty if it was not read back, and nil
    /// where the field had gone.
    package var texts: [String?] = []
    package var messages: [Message] = []
    /// The rows before the first key.
    package var initialRows: [String] = []
    package var screens: [Screen] = []
    package var acts: [(time: Double, effect: Effect, stack: String)] = []
    /// Whether the box says of every drawing which text it answers, so that none need be inferred.
    package var declaresScreens = false
    package private(set) var entryCount = 0

    package init() {}

    package var moments: [Moment] { keys.map(\.moment) }
    package var searches: [Message] { messages.filter(\.isSearch) }
    package var finalRows: [String] { screens.last?.rows ?? initialRows }
    package var finalText: String? { texts.last ?? nil }
    package var showsRows: Bool { !initialRows.isEmpty || !screens.isEmpty }

    package func rows(before time: Double) -> [String] { screens.last { $0.shown.time < time }?.rows ?? initialRows }
}

/// For a producer that writes the log as things happen.
extension BoxLog {
    package mutating func stamp(_ time: Double) -> Stamp {
        entryCount += 1
        return Stamp(time: time, order: Double(entryCount))
    }

    package mutating func typed(_ moment: Moment) { keys.append((stamp(moment.time), moment)) }

    /// Returns the message's place in `messages`.
    @discardableResult
    package mutating func asked(_ request: SearchRequest, at time: Double) -> Int {
        messages.append(Message(request, sent: stamp(time)))
        return messages.count - 1
    }

    package mutating func showed(_ rows: [String], answering request: SearchRequest? = nil, at time: Double) {
        screens.append(Screen(rows, shown: stamp(time), answering: request))
    }
}
