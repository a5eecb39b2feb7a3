import IMEMatching
import IMEPolicy

/// Works out which text each screen in a log answers, which few boxes say.
///
/// A change of the rows is put down to the answer or the edit before it. Where the rows stay the same, the box may
/// have found the same ones again or not have looked, so it is taken to have done what it was seen to do elsewhere.
struct ScreenAttribution {
    /// A box may treat each of these differently.
    enum EditKind { case composing, commit, plain }

    struct Edit {
        let made: BoxLog.Stamp
        let request: SearchRequest
        let kind: EditKind
    }

    /// The rows are drawn, or drawn again.
    struct Drawing {
        let shown: BoxLog.Stamp
        /// Nil if they stay the same.
        var rows: [String]?
        /// The place in the log of the message that it answers.
        var answer: Int?
        /// The text that it answers, once that is known.
        var request: SearchRequest?
    }

    let log: BoxLog
    let edits: [Edit]
    /// The places of the searches in the log.
    let searches: [Int]
    /// Those that were seen.
    private(set) var drawings: [Drawing] = []
    private let visibleRows: Int

    /// The longest that an answer is taken to wait for its drawing once another key has come.
    private static let slowestDrawing = 50.0

    init(_ log: BoxLog, visibleRows: Int) {
        self.log = log
        self.visibleRows = visibleRows
        searches = log.messages.indices.filter { log.messages[$0].isSearch }
        edits = zip([FieldState()] + log.keys.map(\.moment.field), log.keys).compactMap { old, key in
            let field = key.moment.field
            guard field.isEdit(after: old) else { return nil }
            let kind: EditKind = field.isComposing ? .composing : old.isComposing ? .commit : .plain
            return Edit(made: key.typed, request: SearchRequest(text: field.text), kind: kind)
        }
        for screen in log.screens {
            let rows = visible(screen.rows)
            let answer = screen.request == nil ? answer(behind: screen.shown, showing: rows) : nil
            drawings.append(Drawing(shown: screen.shown, rows: rows, answer: answer, request: screen.request))
        }
    }

    /// Every drawing, seen or inferred, in order, and each with its rows and its text.
    func allDrawings(by habits: DrawingHabits) -> [Drawing] {
        var all: [Drawing] = []
        var rows = visible(log.initialRows)
        var request = SearchRequest(text: "")
        var newestCause: BoxLog.Stamp?
        let unseen = log.declaresScreens ? [] : unseenAnswers(habits) + unseenLocalDrawings(habits)
        for drawing in (drawings + unseen).sorted(by: {
            ($0.shown.order, $0.shown.time) < ($1.shown.order, $1.shown.time)
        }) {
            let search = drawing.answer.map { log.messages[$0] }
            let edit = edit(before: drawing.shown)
            let cause = search?.sent ?? edit?.made ?? drawing.shown
            if drawing.rows == nil {
                let isOvertaken = newestCause.map { cause < $0 } ?? false
                let wouldClear = search == nil && edit?.request.isEmpty == true && rows != visible(log.initialRows)
                let wouldChange = habits.showsAnswersAsTheyCome && search?.rows.map { visible($0) != rows } == true
                if isOvertaken || wouldClear || wouldChange { continue }
            }
            rows = drawing.rows ?? rows
            if let search {
                // A box that narrows its answers shows a late one for the text that is there now.
                let narrowed = edit.flatMap { habits.localDelay[$0.kind] != nil && !isRequested($0) ? $0 : nil }
                request = narrowed?.request ?? search.request
                newestCause = cause
            } else if let answered = drawing.request
                ?? edit.flatMap({ rows.isEmpty && isRequested($0) ? nil : $0.request })
            {
                request = answered
                newestCause = cause
            }
            all.append(Drawing(shown: drawing.shown, rows: rows, answer: drawing.answer, request: request))
        }
        return all
    }

    func visible(_ rows: [String]) -> [String] { rows.prefix(visibleRows).map(\.nfc) }

    func edit(before stamp: BoxLog.Stamp) -> Edit? { edits.last { $0.made < stamp } }

    /// Whether a search for its text was under way, or came later.
    func isRequested(_ edit: Edit) -> Bool {
        searches.contains { log.messages[$0].request == edit.request && arrival(of: $0).map { edit.made < $0 } ?? true }
    }

    /// Whether a later search was sent before this one was answered.
    func isOvertaken(_ search: Int) -> Bool {
        searches.contains { later in later > search && arrival(of: search).map { log.messages[later].sent < $0 } ?? true
        }
    }

    /// Nil if its answer never came.
    func arrival(of search: Int) -> BoxLog.Stamp? {
        log.messages[search].hasFailed ? nil : log.messages[search].answered
    }

    private func answer(behind shown: BoxLog.Stamp, showing rows: [String]) -> Int? {
        let arrived = searches.compactMap { search in arrival(of: search).map { (stamp: $0, search: search) } }
        guard let latest = arrived.filter({ $0.stamp < shown }).max(by: { $0.stamp < $1.stamp }) else { return nil }
        let known = log.messages[latest.search].rows.map(visible)
        let isUndrawn = drawings.last?.answer != latest.search
        let isFresh = isUndrawn && shown.time - latest.stamp.time <= Self.slowestDrawing
        guard let edit = edit(before: shown) else { return latest.search }
        let isClearing = edit.request.isEmpty && rows == visible(log.initialRows)
        if isClearing && !(isFresh && known ?? rows == rows) { return nil }
        guard latest.stamp < edit.made else { return latest.search }
        let hasItsRows = isUndrawn && !rows.isEmpty && known == rows
        return shown.time > edit.made.time && (isFresh || hasItsRows) ? latest.search : nil
    }

    /// The answers that, by the box's habits, brought the rows that it was already showing.
    private func unseenAnswers(_ habits: DrawingHabits) -> [Drawing] {
        searches.compactMap { search in
            guard let arrival = arrival(of: search), !drawings.contains(where: { $0.answer == search }),
                habits.showsOvertaken || log.messages[search].rows != nil || !isOvertaken(search)
            else { return nil }
            return Drawing(shown: stamp(habits.drawDelay, after: arrival), answer: search)
        }
    }

    /// The edits for which it found those rows again without asking.
    private func unseenLocalDrawings(_ habits: DrawingHabits) -> [Drawing] {
        edits.compactMap { edit in
            guard let delay = habits.localDelay[edit.kind] ?? (edit.request.isEmpty ? habits.askDelay : nil),
                !isRequested(edit)
            else { return nil }
            func follows(_ stamp: BoxLog.Stamp) -> Bool { self.edit(before: stamp)?.made == edit.made }
            let shown = stamp(delay, after: edit.made)
            let wasSeen = drawings.contains { $0.answer == nil && follows($0.shown) }
            return follows(shown) && !wasSeen ? Drawing(shown: shown) : nil
        }
    }

    /// A stamp for what is not in the log. It comes straight after its cause, or else after all else up to its time.
    private func stamp(_ delay: Double, after cause: BoxLog.Stamp) -> BoxLog.Stamp {
        let time = cause.time + delay
        let others = delay == 0 ? [] : edits.map(\.made) + searches.compactMap(arrival) + drawings.map(\.shown)
        let last = others.filter { $0.time <= time + Observation.sameInstant }.reduce(cause, max)
        return BoxLog.Stamp(time: time, order: last.next.order)
    }
}
