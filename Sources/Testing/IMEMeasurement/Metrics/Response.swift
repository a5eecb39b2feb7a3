import IMEPolicy

extension Observation {
    /// For each change, the wait until the screen shows the answer to it or to a later change; nil if none comes.
    package var responses: [Double?] {
        var waits: [Double?] = []
        forEachResponse { waits.append($0) }
        return waits
    }

    var slowestResponse: Double? {
        var slowest: Double? = 0
        forEachResponse { wait in slowest = wait.flatMap { wait in slowest.map { max($0, wait) } } }
        return slowest
    }

    @inline(__always)
    func forEachResponse(_ body: (Double?) -> Void) {
        let edits = typing.edits
        let screens = screens
        // `answering` is the first screen that answers the change. It never moves back, since a screen that answers
        // a change answers all earlier ones.
        var text = Query.empty
        var drawn = 0
        var answering = 0
        for index in edits.indices where edits[index].field.text != text {
            text = edits[index].field.text
            while drawn < screens.count, screens[drawn].editCount <= index { drawn += 1 }
            // Earlier changes keep waiting even then, since nothing new has reached the screen.
            if text == (drawn > 0 ? screens[drawn - 1].text : .empty) {
                body(0)
                continue
            }
            answering = max(answering, drawn)
            while answering < screens.count, !answers(screens[answering], changeFrom: index) { answering += 1 }
            body(answering < screens.count ? max(0, screens[answering].time - edits[index].time) : nil)
        }
    }

    /// Whether the screen's text is that of this edit, or of a later one already made.
    private func answers(_ screen: Screen, changeFrom edit: Int) -> Bool {
        (edit..<Int(screen.editCount)).reversed().contains { typing.edits[$0].field.text == screen.text }
    }
}
