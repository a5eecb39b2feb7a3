/// The field after an edit, and when.
package struct Edit: Sendable {
    package let time: Double
    package let field: FieldReading

    package init(time: Double, field: FieldReading) {
        self.time = time
        self.field = field
    }
}

/// A search box's side of one search: what it sent, and what it drew.
@usableFromInline
package struct Exchange: Sendable {
    package struct Request: Sendable {
        package let time: Double
        package let text: Query
        /// Rows in its answer.
        package var rowCount: Int32
        package var failed: Bool

        package init(time: Double, text: Query, rowCount: Int32 = 0, failed: Bool = false) {
            self.time = time
            self.text = text
            self.rowCount = rowCount
            self.failed = failed
        }
    }

    package struct Screen: Sendable {
        package let time: Double
        /// The text that its rows answer.
        package let text: Query
        /// How many edits had been made, which orders a screen among the edits of its own instant.
        package let editCount: Int32
        package let rowCount: Int32
        /// How many rows stand above the target; nil if it is not on screen.
        package let targetRow: Int32?

        package init(time: Double, editCount: Int32, text: Query, rowCount: Int32, targetRow: Int32?) {
            self.time = time
            self.editCount = editCount
            self.text = text
            self.rowCount = rowCount
            self.targetRow = targetRow
        }
    }

    /// Times closer than this are one instant: in floating point, 32.16 + 300 falls just short of 332.16.
    @inlinable package static var sameInstant: Double { 0.0004 }

    package var requests: [Request] = []
    /// Each time that the rows were drawn. Before the first, the screen is the empty text's empty list.
    package var screens: [Screen] = []

    package init() {}
}
