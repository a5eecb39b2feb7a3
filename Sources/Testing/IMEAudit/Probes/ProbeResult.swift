/// What a box did during a probe, on the probe's clock.
package struct ProbeResult: Sendable {
    package struct Request: Hashable, Sendable {
        package var time: Double
        package var text: String

        package init(time: Double, text: String) {
            self.time = time
            self.text = text
        }
    }

    package struct Screen: Hashable, Sendable {
        package var time: Double
        package var rows: [String]

        package init(time: Double, rows: [String]) {
            self.time = time
            self.rows = rows
        }
    }

    /// Searches only: no analytics, and no polling.
    package var requests: [Request] = []
    /// The rows before the first step.
    package var initialRows: [String] = []
    /// Each change of the rows.
    package var screens: [Screen] = []
    /// For each step, the field's text just before the next one, or at the end. Empty if it cannot be read back.
    package var texts: [String] = []
    /// From the last step on, if the probe watches it. Requests, rows and text are compared without being listed here.
    package var effects: [Effect] = []
    package var sources: [SourceLine.Role: SourceLine] = [:]
    package var effectSources: [Effect: SourceLine] = [:]
    /// A PNG of the end, in Base64.
    package var picture: String?

    package init() {}

    package var finalRows: [String] { screens.last?.rows ?? initialRows }

    package func rows(before time: Double) -> [String] { screens.last { $0.time < time }?.rows ?? initialRows }
}

/// Something that a box did, which a typist would notice.
package struct Effect: Hashable, Sendable {
    /// The most telling first.
    package enum Kind: String, CaseIterable, Sendable {
        case submitted, navigated, sent
        case openedDialog = "opened-dialog"
        case closedField = "closed-field"
        case changedText = "changed-text"
        case leftField = "left-field"
        case searched
        case changedRows = "changed-rows"
        case changedPage = "changed-page"
    }

    package var kind: Kind
    /// Where to, or which part. It must be the same whenever the box does the same thing.
    package var detail: String

    package init(_ kind: Kind, _ detail: String = "") {
        self.kind = kind
        self.detail = detail
    }
}

/// A place in the box's own code.
package struct SourceLine: Hashable, Sendable {
    package enum Role: String, Sendable {
        case writesText, readsKey, checksComposition, searches
    }

    package var file: String
    package var line: Int
    package var column: Int
    package var code: String?

    package init(file: String, line: Int, column: Int, code: String? = nil) {
        self.file = file
        self.line = line
        self.column = column
        self.code = code
    }
}
