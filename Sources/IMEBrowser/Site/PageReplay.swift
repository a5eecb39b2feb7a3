import IMECore
import IMETrace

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
        let (keys, start) = (Self.oneForEachKey(moments), moments.first?.time ?? 0)
        return try visit(options) { page in
            var (typed, mismatch) = ("", (typed: String, found: String?)?.none)
            func compare(_ found: String?) {
                if mismatch == nil && found != typed { mismatch = (typed, found.map(redacting)) }
            }
            for moment in keys {
                compare(try page.awaitKey(at: (moment.time - start).tidied))
                try page.type(moment.field, key: moment.cause)
                typed = moment.field.text
            }
            compare(try page.finish())
            let log = try page.log()
            let arrived = zip(keys, log.keyTimes).map { Moment(time: start + $1, cause: $0.cause, field: $0.field) }
            return PageReplay(moments: page.clock == .wall ? arrived : keys, log: log, start: start, mismatch: mismatch)
        }
    }

    /// Some platforms report a commit in several steps. The browser makes its own.
    private static func oneForEachKey(_ moments: [Moment]) -> [Moment] {
        moments.indices.filter { index in
            guard index > 0, index + 1 < moments.count else { return true }
            let (previous, moment, next) = (moments[index - 1], moments[index], moments[index + 1])
            let isSameKey = moment.time == next.time && moment.cause == next.cause
            return !(isSameKey && previous.field.isComposing && moment.field.isComposing != next.field.isComposing)
        }.map { moments[$0] }
    }
}
