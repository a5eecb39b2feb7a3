import IMEMatching
import IMEPolicy

/// Builds an observation from the outside of a search box, as things happen: a view model, a page, or the app driver.
///
/// Tell it of events in order, with times on the trace's clock. Call `saw` once the box has settled after each edit,
/// timer and answer.
package struct Recording: Sendable {
    private struct Delivery {
        let request: Int
        let text: Query
        /// Nil where the reply could not be read.
        let rows: [String]?
        let editCount: Int
    }

    private let visibleRows: Int
    private var record: Observation
    private var texts = QueryTable()
    private var moments: [Moment] = []
    private var rowsShown: [[String]] = []
    /// The last answer to arrive, until a screen is put down to it.
    private var undrawn: Delivery?
    private var arrivedSinceLook = false
    /// The latest request that the screen is at least as new as.
    private var newestShown: Int?

    package init(_ trace: Trace, visibleRows: Int) {
        self.visibleRows = visibleRows
        record = Observation(typing: Typing(trace))
    }

    package var observation: Observation {
        var observation = record
        observation.details = Observation.Details(texts: texts.requests, rows: rowsShown, moments: moments)
        return observation
    }

    /// Returns whether the moment is an edit.
    @discardableResult
    package mutating func typed(_ moment: Moment) -> Bool {
        moments.append(moment)
        return record.typing.add(moment, texts: &texts)
    }

    /// Returns the request's number, for `answered` or `failed`.
    @discardableResult
    package mutating func requested(_ request: SearchRequest, at time: Double) -> Int {
        record.exchange.requests.append(Observation.Request(time: time, text: texts.query(for: request)))
        return record.requests.count - 1
    }

    /// `rows` is nil if the reply's names are not known. `rowCount` is what was fetched; by default a screenful at most.
    package mutating func answered(_ request: Int, rows: [String]?, rowCount: Int? = nil) {
        record.exchange.requests[request].rowCount = Int32(clamping: rowCount ?? min(rows?.count ?? 0, visibleRows))
        undrawn = Delivery(
            request: request, text: record.requests[request].text, rows: rows?.map(\.nfc),
            editCount: record.typing.edits.count)
        arrivedSinceLook = true
    }

    package mutating func failed(_ request: Int) { record.exchange.requests[request].failed = true }

    /// For a request that the box gave up on, though the backend did the work.
    package mutating func abandoned(_ request: Int, rowCount: Int) {
        record.exchange.requests[request].rowCount = Int32(clamping: min(rowCount, visibleRows))
    }

    /// For a producer that knows which text the rows answer.
    package mutating func showed(_ rows: [String], answering request: SearchRequest, at time: Double) {
        draw(rows.prefix(visibleRows).map(\.nfc), answering: texts.query(for: request), at: time)
    }

    /// The rows as they now stand. Which text they answer is inferred: an answer that has just arrived, or else the
    /// field's text, as when the box searches locally. `wereRedrawn` says that it drew them again, even if the same.
    package mutating func saw(_ all: [String], at time: Double, wereRedrawn: Bool = false) {
        let rows = all.prefix(visibleRows).map(\.nfc)
        let text = record.typing.edits.last?.field.text ?? .empty
        let isDrawn = wereRedrawn || rows != rowsShown.last ?? []
        defer { arrivedSinceLook = false }
        if let answer = undrawn, let answered = textAnswered(by: rows, after: answer, isDrawn: isDrawn, field: text) {
            if answer.rows == nil && record.requests[answer.request].rowCount == 0 {
                record.exchange.requests[answer.request].rowCount = Int32(rows.count)
            }
            undrawn = nil
            newestShown = answer.request
            draw(rows, answering: answered, at: time)
        } else if isDrawn || (text == .empty && rows.isEmpty && record.screens.last?.text ?? .empty != .empty) {
            newestShown = record.requests.indices.last
            draw(rows, answering: text, at: time)
        }
    }

    /// Nil if the rows owe nothing to this answer.
    private func textAnswered(by rows: [String], after answer: Delivery, isDrawn: Bool, field: Query) -> Query? {
        let fits = answer.rows.map { $0.prefix(visibleRows).elementsEqual(rows) }
        guard isDrawn else {
            // The same rows again, unless a newer answer is up and this one was dropped.
            let isNewest = newestShown.map { answer.request > $0 } ?? true
            return arrivedSinceLook && isNewest && fits == true ? answer.text : nil
        }
        if fits == true { return answer.text }
        guard arrivedSinceLook || answer.editCount == record.typing.edits.count else { return nil }
        let isNarrowed = answer.rows.map { rows.count < $0.count && Set(rows).isSubset(of: $0) } ?? false
        return isNarrowed && answer.request == record.requests.count - 1 ? field : answer.text
    }

    private mutating func draw(_ rows: [String], answering text: Query, at time: Double) {
        let targetRow = record.typing.target.flatMap(rows.firstIndex).map(Int32.init)
        record.exchange.screens.append(
            Observation.Screen(
                time: time, editCount: Int32(record.typing.edits.count), text: text, rowCount: Int32(rows.count),
                targetRow: targetRow))
        rowsShown.append(rows)
    }
}
