extension Probe {
    /// Typing that tells apart policies which ordinary searches may not.
    static func rhythms(with prober: Prober) -> [Probe] {
        let script = prober.script
        let strokes = InputLanguage.japanese.ordinary.strokes
        // Keys far apart give the delay, and a commit that leaves the text the same shows `distinct`.
        let slow = script.typing(prober.word).pausing.committing().pausing
            .typing(strokes.prefix(2), pausing: prober.pace.pause)
        // A long burst shows a throttle or a longest wait.
        var quick = prober.pace
        quick.betweenKeys = 83
        let burst = (1...30).map { ProbeWord.Stroke(key: "a", marked: String(repeating: "あ", count: $0)) }
        // Typing on straight after a commit shows what the timer waits for, and going back to a text shows a cache.
        let back = [strokes[0], strokes[1], strokes[2], ProbeWord.Stroke(key: "Backspace", marked: strokes[1].marked)]
        return [
            slow, ProbeScript(quick, language: .japanese).typing(burst),
            script.typing(prober.word).committing().typing(back, pausing: 577),
        ].map { $0.committing().probe }
    }
}
