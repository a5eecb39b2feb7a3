import IMEMatching
import IMEMeasurement
import IMEPolicy

/// One trace, as it was typed into a page.
package struct PageReplay: Sendable {
    /// At the times that they reached the page, on the trace's clock.
    package let moments: [Moment]
    /// Its times count from `start`.
    package let log: PageLog
    package let start: Double
    /// The first time that the field held another text than was typed. `found` is nil if the field had gone.
    package let mismatch: (typed: String, found: String?)?
}

extension Site {
    /// Types the moments into a fresh page, and waits until it has gone quiet.
    package func replay(_ moments: [Moment], _ options: VisitOptions = VisitOptions()) throws -> PageReplay {
        let keys = moments.oneForEachKey
        let start = moments.first?.time ?? 0
        // Where a trace notes its keys, an edit without one was made by the mouse or a finger.
        let notesKeys = moments.contains { !$0.cause.isEmpty }
        var options = options
        for text in moments.map(\.field.text) where !text.trimmed.isEmpty {
            options.keysByText[text] = SearchKeys.forText(text).joined(separator: " ")
        }
        return try visit(options) { page in
            var typed = ""
            var mismatch = (typed: String, found: String?)?.none
            func compare(_ found: String?) {
                if mismatch == nil && found != typed { mismatch = (typed, found.map(redacting)) }
            }
            for moment in keys {
                compare(try page.awaitKey(at: (moment.time - start).tidied))
                try page.type(moment.field, key: notesKeys && moment.cause.isEmpty ? nil : moment.cause)
                typed = moment.field.text
            }
            compare(try page.finish())
            let log = try page.log()
            let arrived = zip(keys, log.keyTimes).map { Moment(time: start + $1, cause: $0.cause, field: $0.field) }
            return PageReplay(moments: page.clock == .wall ? arrived : keys, log: log, start: start, mismatch: mismatch)
        }
    }
}

extension [Moment] {
    /// Platforms and logs may report a key that commits in several steps. The browser makes its own.
    var oneForEachKey: [Moment] {
        var keys: [Moment] = []
        for moment in self {
            guard let last = keys.last, keys.dropLast().last?.field.isComposing == true,
                last.field.isComposing != moment.field.isComposing,
                moment.cause.isEmpty
                    ? moment.time - last.time <= 30 : moment.time == last.time && moment.cause == last.cause,
                !last.cause.isEmpty
            else {
                keys.append(moment)
                continue
            }
            keys[keys.count - 1] = Moment(time: last.time, cause: last.cause, field: moment.field)
        }
        return keys
    }
}
