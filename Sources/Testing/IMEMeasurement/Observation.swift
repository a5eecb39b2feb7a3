import IMEPolicy

/// What one typist saw in one search: the edits, the requests and the screens, each with its time on the trace's clock.
///
/// Replay, a view model and a web page all produce this, and every metric is a function of it. Texts are numbers, so
/// that a sweep copies no strings; `details` says what they stand for.
package struct Observation: Sendable {
    package typealias Request = Exchange.Request
    package typealias Screen = Exchange.Screen

    /// What a person needs to read it, and no metric does.
    package struct Details: Sendable {
        /// By `Query.id`.
        package let texts: [SearchRequest]
        /// The names on each screen.
        package let rows: [[String]]
        /// Each key with the field after it. Replay leaves them out unless they are to be drawn.
        package let moments: [Moment]

        package init(texts: [SearchRequest], rows: [[String]], moments: [Moment]) {
            self.texts = texts
            self.rows = rows
            self.moments = moments
        }
    }

    package static var sameInstant: Double { Exchange.sameInstant }

    package var typing: Typing
    package var exchange = Exchange()
    package var details: Details?

    package init(typing: Typing) { self.typing = typing }

    package var requests: [Request] { exchange.requests }
    package var screens: [Screen] { exchange.screens }

    /// Each request with its text. Empty without details.
    package var sent: [(time: Double, request: SearchRequest)] {
        details.map { details in requests.map { ($0.time, details.texts[Int($0.text.id)]) } } ?? []
    }

    /// Each screen with the text that it answers and its names. Empty without details.
    package var shown: [(screen: Screen, request: SearchRequest, names: [String])] {
        details.map { details in zip(screens, details.rows).map { ($0, details.texts[Int($0.text.id)], $1) } } ?? []
    }
}
