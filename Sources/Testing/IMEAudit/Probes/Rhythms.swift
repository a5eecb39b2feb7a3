import IMEMeasurement
import IMEPolicy

/// The probes that a policy is fitted to.
extension Probe {
    /// A trace's edits, each by an ordinary key, so that none of them submits. Nil for a trace with tokens, a long one,
    /// or one that types on after a conversion: a browser reports that as two edits, and replay as one.
    init?(replaying moments: [Moment], pace: Pace) {
        guard let start = moments.first?.time, let last = moments.last, last.time - start < pace.longestPause * 2,
            moments.allSatisfy({ $0.tokens.isEmpty && $0.scope == nil })
        else { return nil }
        var steps = [Step]()
        var field = FieldState()
        for moment in moments where moment.field.text != field.text || moment.field.isComposing || field.isComposing {
            if field.isComposing, moment.field.isComposing, moment.field.before != field.before { return nil }
            field = moment.field
            steps.append(
                Step(time: moment.time - start + pace.betweenKeys, input: .key, key: moment.cause, field: field))
        }
        guard let end = steps.last?.time else { return nil }
        self.init(steps: steps, end: end + pace.settling)
    }

    /// Typing that tells apart policies which ordinary searches may not.
    static func rhythms(with prober: Prober) -> [Probe] {
        let script = prober.script
        let strokes = ProbeWord.withPendingLetters.strokes
        // Keys far apart give the delay, and a commit that leaves the text the same shows `distinct`.
        let slow = script.typing(prober.word).pausing.committing().pausing.typing(
            strokes.prefix(2), pausing: prober.pace.pause)
        // A long burst shows a throttle or a longest wait.
        var quick = prober.pace
        quick.betweenKeys = 83
        let burst = (1...30).map { ProbeWord.Stroke(key: "a", marked: String(repeating: "あ", count: $0)) }
        // Typing on straight after a commit shows what the timer waits for, and going back to a text shows a cache.
        let back = [strokes[0], strokes[1], strokes[2], ProbeWord.Stroke(key: "Backspace", marked: strokes[1].marked)]
        return [
            slow, ProbeScript(quick).typing(burst), script.typing(prober.word).committing().typing(back, pausing: 577),
        ].map { $0.committing().probe }
    }
}
