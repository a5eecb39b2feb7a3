/// A bound on input, far above real use, that keeps time and memory in check.
package struct Limit: Sendable {
    package let maximum: Int
    private let subject: String

    package static let fileSize = Limit(maximum: 256 << 20, subject: "bytes in a file")
    package static let lineLength = Limit(maximum: 16 << 20, subject: "bytes in a line")
    package static let lines = Limit(maximum: 10_000_000, subject: "lines in a file")
    package static let nesting = Limit(maximum: 64, subject: "levels of nesting")
    package static let valuesInFile = Limit(maximum: 20_000_000, subject: "cells or JSON values in one piece")
    package static let events = Limit(maximum: 100_000, subject: "events in a trace")
    package static let traces = Limit(maximum: 1_000_000, subject: "traces in a corpus")
    package static let markedText = Limit(maximum: 1_000, subject: "characters of marked text")
    package static let fieldText = Limit(maximum: 2_000, subject: "characters in the field")
    package static let corpusText = Limit(maximum: 512 << 20, subject: "bytes of field text in a corpus")
    package static let tokens = Limit(maximum: 100, subject: "tokens in the field")
    package static let rows = Limit(maximum: 5_000_000, subject: "rows in a catalog")
    package static let cellLength = Limit(maximum: 1 << 20, subject: "bytes in a cell")
    package static let columns = Limit(maximum: 1_000, subject: "columns")
    package static let romajiRules = Limit(maximum: 10_000, subject: "rules in a romaji table")
    package static let romajiRuleLength = Limit(maximum: 32, subject: "characters in a part of a romaji rule")
    package static let runs = Limit(maximum: 2_000, subject: "runs in a sweep")
    package static let perTraceResults = Limit(maximum: 1_000_000, subject: "per-trace results (traces × runs)")

    /// The latest time in a trace, which leaves room for epoch milliseconds.
    package static let latestTime: Double = 1e13
    /// The longest delay or latency: one hour.
    package static let longestWait: Double = 3_600_000

    package func check(_ count: Int) throws(InputError) {
        if count > maximum { throw InputError("more than \(Double(maximum).grouped()) \(subject), which is the limit") }
    }
}
