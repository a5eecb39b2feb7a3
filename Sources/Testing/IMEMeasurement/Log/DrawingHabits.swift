/// When a box was seen to draw its rows, over all its logs.
struct DrawingHabits {
    /// From an edit to a change of rows that needed no request.
    private(set) var localDelay: [ScreenAttribution.EditKind: Double]
    /// From an edit to its request.
    let askDelay: Double?
    /// From an answer to its rows.
    let drawDelay: Double
    /// Whether it shows an answer when a later request is under way. Most do, so a few cases prove nothing.
    let showsOvertaken: Bool
    /// Whether its rows are its answers' own, neither renamed nor narrowed.
    private(set) var showsAnswersAsTheyCome = true

    init(_ attributions: [ScreenAttribution]) {
        var localDelays: [ScreenAttribution.EditKind: [Double]] = [:]
        var askDelays: [Double] = []
        var drawDelays: [Double] = []
        var overtaken = (answered: 0, drawn: 0)
        let asksNothing = attributions.allSatisfy(\.searches.isEmpty)
        for box in attributions where !box.log.declaresScreens {
            for search in box.searches {
                let message = box.log.messages[search]
                if let edit = box.edits.last(where: { $0.made < message.sent }) {
                    askDelays.append(message.sent.time - edit.made.time)
                }
                if box.arrival(of: search) != nil && box.isOvertaken(search) { overtaken.answered += 1 }
            }
            for drawing in box.drawings where drawing.request == nil {
                if let search = drawing.answer, let arrival = box.arrival(of: search) {
                    drawDelays.append(drawing.shown.time - arrival.time)
                    if box.isOvertaken(search) { overtaken.drawn += 1 }
                    if box.log.messages[search].rows.map(box.visible) != drawing.rows { showsAnswersAsTheyCome = false }
                } else if let edit = box.edit(before: drawing.shown), !edit.request.isEmpty, !box.isRequested(edit) {
                    // Emptying the list may only mean that a request is about to be sent.
                    guard asksNothing || drawing.rows != [] else { continue }
                    localDelays[edit.kind, default: []].append(drawing.shown.time - edit.made.time)
                }
            }
        }
        func median(_ values: [Double]) -> Double? { values.isEmpty ? nil : values.sorted()[values.count / 2] }
        // A commit seldom changes the rows of a box that searches the marked text, so it is taken to be alike.
        localDelay = localDelays.compactMapValues(median)
        localDelay[.commit] = localDelay[.commit] ?? localDelay[.composing]
        localDelay[.plain] = localDelay[.plain] ?? localDelay[.commit]
        askDelay = median(askDelays)
        drawDelay = median(drawDelays) ?? 0
        showsOvertaken = overtaken.drawn > 0 || overtaken.answered < 10
    }
}
