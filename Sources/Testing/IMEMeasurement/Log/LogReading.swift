import IMEPolicy

extension Observation {
    /// Reads the logs of one box, whose searches are marked. `typings` says beside them what each search was for.
    package static func reading(_ logs: [BoxLog], of typings: [Typing], visibleRows: Int) -> [Observation] {
        let attributions = logs.map { ScreenAttribution($0, visibleRows: visibleRows) }
        let habits = DrawingHabits(attributions)
        return zip(typings, attributions).map { Observation(typing: $0, from: $1, habits: habits) }
    }

    private init(typing: Typing, from box: ScreenAttribution, habits: DrawingHabits) {
        self.init(typing: typing)
        var texts = QueryTable()
        let editStamps = box.log.keys.filter { self.typing.add($0.moment, texts: &texts) }.map(\.typed)
        var drawings = box.allDrawings(by: habits)
        if !box.log.initialRows.isEmpty {
            let start = BoxLog.Stamp(time: box.log.keys.first?.typed.time ?? 0, order: 0)
            drawings.insert(.init(shown: start, rows: box.visible(box.log.initialRows)), at: 0)
        }
        for (place, message) in box.log.messages.enumerated() where message.isQuery && !message.wasStopped {
            // A page's answers are not read, so the rows that it drew from one stand for those that it fetched.
            let rowCount = message.rowCount ?? drawings.last { $0.answer == place }?.rows?.count ?? 0
            exchange.requests.append(
                Request(
                    time: message.sent.time, text: texts.query(for: message.request),
                    rowCount: Int32(clamping: rowCount), failed: message.isSearch && message.hasFailed))
        }
        exchange.screens = drawings.map { drawing in
            let rows = drawing.rows ?? []
            return Screen(
                time: drawing.shown.time, editCount: Int32(editStamps.count { $0 < drawing.shown }),
                text: drawing.request.map { texts.query(for: $0) } ?? .empty, rowCount: Int32(rows.count),
                targetRow: typing.target.flatMap(rows.firstIndex).map(Int32.init))
        }
        details = Details(texts: texts.requests, rows: drawings.map { $0.rows ?? [] }, moments: box.log.moments)
    }
}
