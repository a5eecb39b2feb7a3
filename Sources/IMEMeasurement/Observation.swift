import IMECore
import IMEPolicy
import IMETrace

/// What one typist saw in one search: the edits, the requests and the screens, each with its time on the trace's clock.
///
/// Replay, a view model and a web page all produce this, and every metric is a function of it. Texts are numbers, so
/// that a sweep copies no strings; `details` says what they stand for.
package struct Observation: Sendable {
    package struct Request: Sendable {
        package let time: Double
        package let text: Query
        /// Rows in its answer.
        package var rowCount: Int32 = 0
        package var failed = false
    }

    package struct Screen: Sendable {
        package let time: Double
        /// How many edits had been made, which orders a screen among the edits of its own instant.
        package let editCount: Int32
        /// The text that its rows answer.
        package let text: Query
        package let rowCount: Int32
        /// How many rows stand above the target; nil if it is not on screen.
        package let targetRow: Int32?
    }

    /// What a person needs to read it, and no metric does.
    package struct Details: Sendable {
        /// By `Query.id`.
        package let texts: [SearchRequest]
        /// The names on each screen.
        package let rows: [[String]]
        /// Each key with the field after it. Replay leaves them out unless they are to be drawn.
        package let moments: [Moment]

        package init(texts: [SearchRequest], rows: [[String]], moments: [Moment]) {
            (self.texts, self.rows, self.moments) = (texts, rows, moments)
        }
    }

    /// Times closer than this are one instant: in floating point, 32.16 + 300 falls just short of 332.16.
    package static var sameInstant: Double { 0.0004 }

    package var typing: Typing
    package var requests: [Request] = []
    /// Each time that the rows were drawn. Before the first, the screen is the empty text's empty list.
    package var screens: [Screen] = []
    package var details: Details?

    package init(typing: Typing) { self.typing = typing }

    /// Each request with its text. Empty without details.
    package var sent: [(time: Double, request: SearchRequest)] {
        details.map { details in requests.map { ($0.time, details.texts[Int($0.text.id)]) } } ?? []
    }

    /// Each screen with the text that it answers and its names. Empty without details.
    package var shown: [(screen: Screen, request: SearchRequest, names: [String])] {
        details.map { details in zip(screens, details.rows).map { ($0, details.texts[Int($0.text.id)], $1) } } ?? []
    }
}
