import IMEMeasurement
import IMEPolicy

/// Works out which text each of a page's screens answers, which a page does not say.
///
/// A change of the rows is put down to the answer or the edit before it. Where the rows stay the same, the page may
/// have found the same ones again or not have looked, so it is taken to have done what it was seen to do elsewhere.
struct ScreenAttribution {
    /// A page may treat each of these differently.
    enum EditKind { case composing, commit, plain }

    /// What a page was seen to do, over all its traces.
    struct Habits {
        /// From an edit to a change of rows that needed no request.
        let localDelay: [EditKind: Double]
        /// From an edit to its request, and from an answer to its rows.
        let askDelay: Double?
        let drawDelay: Double
        /// Whether it shows an answer when a later request is under way. Most do, so a few cases prove nothing.
        let showsOvertaken: Bool

        init(_ traces: [ScreenAttribution]) {
            func median(_ values: [Double]) -> Double? { values.isEmpty ? nil : values.sorted()[values.count / 2] }
            var local = [EditKind: [Double]]()
            var asks = [Double]()
            var draws = [Double]()
            var overtaken = (answered: 0, drawn: 0)
            let asksNothing = traces.allSatisfy(\.searches.isEmpty)
            for trace in traces {
                asks += trace.searches.compactMap { search in trace.edit(at: search.time).map { search.time - $0.time }
                }
                overtaken.answered += trace.searches.count { $0.answeredAt != nil && trace.isOvertaken($0) }
                for draw in trace.draws {
                    if let search = draw.answer.map({ trace.searches[$0] }) {
                        draws.append(draw.time - (search.answeredAt ?? draw.time))
                        if trace.isOvertaken(search) { overtaken.drawn += 1 }
                    } else if let edit = trace.edit(at: draw.time), !edit.text.isEmpty, !trace.isRequested(edit) {
                        // Emptying the list may only mean that a request is about to be sent.
                        if asksNothing || !draw.rows.isEmpty {
                            local[edit.kind, default: []].append(draw.time - edit.time)
                        }
                    }
                }
            }
            // A commit seldom changes the rows of a page that searches the marked text, so it is taken to be alike.
            var delays = local.compactMapValues(median)
            delays[.commit] = delays[.commit] ?? delays[.composing]
            delays[.plain] = delays[.plain] ?? delays[.commit]
            localDelay = delays
            askDelay = median(asks)
            drawDelay = median(draws) ?? 0
            showsOvertaken = overtaken.drawn > 0 || overtaken.answered < 10
        }
    }

    /// The rows, or that they are drawn again, and what for.
    struct Showing {
        let time: Double
        let rows: [String]
        let text: String
        /// The place in the log of the request that it answers.
        let request: Int?
    }

    private struct Edit {
        let time: Double
        let text: String
        let kind: EditKind
        /// Of the next edit.
        var end = Double.infinity
    }

    private struct Search {
        let place: Int
        let time: Double
        let text: String
        let answeredAt: Double?
    }

    private struct Draw {
        let time: Double
        /// Nil if they stay the same.
        let changedRows: [String]?
        var answer: Int?

        var rows: [String] { changedRows ?? [] }
    }

    private let initialRows: [String]
    private var edits: [Edit] = []
    private let searches: [Search]
    private var draws: [Draw] = []

    /// The longest that an answer is taken to wait for its drawing once another key has come.
    private static let slowestDraw = 50.0

    init(_ replay: PageReplay, isSearch: (PageLog.Request) -> Bool) {
        initialRows = replay.log.initialRows
        var field = FieldState()
        for moment in replay.moments {
            defer { field = moment.field }
            guard moment.field.text != field.text || moment.field.isComposing || field.isComposing else { continue }
            let time = (moment.time - replay.start).tidied
            if !edits.isEmpty { edits[edits.count - 1].end = time }
            let kind: EditKind = moment.field.isComposing ? .composing : field.isComposing ? .commit : .plain
            edits.append(Edit(time: time, text: moment.field.text, kind: kind))
        }
        searches = replay.log.requests.enumerated().filter { isSearch($1) }.map {
            Search(place: $0, time: $1.time, text: $1.text, answeredAt: $1.hasFailed ? nil : $1.answeredAt)
        }
        for screen in replay.log.screens {
            draws.append(Draw(time: screen.time, changedRows: screen.rows, answer: answer(behind: screen.time)))
        }
    }

    /// In order, with times from the start of the trace.
    func showings(_ habits: Habits) -> [Showing] {
        var showings = [Showing]()
        var rows = initialRows
        var text = ""
        var newestAsk = -Double.infinity
        for draw in (draws + unseenDraws(habits)).sorted(by: { $0.time < $1.time }) {
            let search = draw.answer.map { searches[$0] }
            let edit = edit(at: draw.time)
            let askedAt = search?.time ?? edit?.time ?? 0
            if draw.changedRows == nil
                && (askedAt < newestAsk || (search == nil && edit?.text == "" && rows != initialRows))
            {
                continue
            }
            rows = draw.changedRows ?? rows
            if let search {
                // A page that narrows its answers shows a late one for the text that is there now.
                let narrowed = edit.flatMap { habits.localDelay[$0.kind] != nil && !isRequested($0) ? $0 : nil }
                text = narrowed?.text ?? search.text
                newestAsk = askedAt
            } else if let edit, !(rows.isEmpty && isRequested(edit)) {
                text = edit.text
                newestAsk = askedAt
            }
            showings.append(Showing(time: draw.time, rows: rows, text: text, request: search?.place))
        }
        return showings
    }

    /// The times at which the page, by its habits, came up with the rows that it was already showing.
    private func unseenDraws(_ habits: Habits) -> [Draw] {
        let answers = searches.indices.compactMap { index -> Draw? in
            guard let time = searches[index].answeredAt, !draws.contains(where: { $0.answer == index }),
                habits.showsOvertaken || !isOvertaken(searches[index])
            else { return nil }
            return Draw(time: time + habits.drawDelay, changedRows: nil, answer: index)
        }
        let local = edits.compactMap { edit -> Draw? in
            let delay = habits.localDelay[edit.kind] ?? (edit.text.isEmpty ? habits.askDelay : nil)
            guard let delay, edit.time + delay < edit.end, !isRequested(edit),
                !draws.contains(where: { $0.answer == nil && (edit.time..<edit.end).contains($0.time) })
            else { return nil }
            return Draw(time: edit.time + delay, changedRows: nil)
        }
        return answers + local
    }

    private func answer(behind time: Double) -> Int? {
        let arrived = searches.indices.compactMap { index in searches[index].answeredAt.map { (time: $0, index: index) }
        }
        guard let latest = arrived.filter({ $0.time <= time }).max(by: <) else { return nil }
        guard let edit = edit(at: time), edit.time > latest.time else { return latest.index }
        let isLateDraw =
            time > edit.time && time - latest.time <= Self.slowestDraw && draws.last?.answer != latest.index
        return isLateDraw ? latest.index : nil
    }

    private func edit(at time: Double) -> Edit? { edits.last { $0.time <= time } }

    /// Whether a request for its text was under way, or came later.
    private func isRequested(_ edit: Edit) -> Bool {
        searches.contains { $0.text == edit.text && $0.answeredAt ?? .infinity >= edit.time }
    }

    private func isOvertaken(_ search: Search) -> Bool {
        searches.contains { $0.place > search.place && $0.time <= search.answeredAt ?? .infinity }
    }
}
