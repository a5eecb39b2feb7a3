import IMEPolicy

/// How long a probe waits. No time is round, so that a key seldom meets the tick of a clock on the page.
struct Pace {
    var betweenKeys = 131.0
    /// Long enough for a usual debounce to fire and be answered.
    var pause: Double
    /// After the last key.
    var settling: Double
    var longestPause: Double

    init(_ abilities: BoxAbilities) {
        let waitingIsFree = abilities.timeTolerance == 0
        pause = (waitingIsFree ? 1537 : 837) + abilities.latency
        settling = (waitingIsFree ? 4003 : 1303) + abilities.latency
        longestPause = waitingIsFree ? 20_011 : 4011
    }

    /// For a second opinion: what follows the key recurs, and what follows the clock does not.
    var shifted: Pace {
        var other = self
        other.pause += 419
        return other
    }
}

/// Writes a probe, one action after another.
struct ProbeScript {
    let pace: Pace
    private var steps: [Probe.Step] = []
    /// When the next step happens.
    private(set) var now: Double

    init(_ pace: Pace) {
        self.pace = pace
        now = pace.betweenKeys
    }

    private var field: FieldState { steps.last?.field ?? FieldState() }

    func waiting(_ time: Double) -> ProbeScript {
        var script = self
        script.now += time
        return script
    }

    var pausing: ProbeScript { waiting(pace.pause) }

    func typing(_ strokes: some Sequence<ProbeWord.Stroke>, pausing pause: Double = 0) -> ProbeScript {
        strokes.reduce(self) { script, stroke in
            let input: Probe.Input = stroke.key.count == 1 ? .key : .neutralKey
            return script.adding(input, stroke.key, FieldState(before: field.before, marked: stroke.marked)).waiting(
                pause)
        }
    }

    func typing(_ word: ProbeWord) -> ProbeScript { typing(word.strokes) }
    func pasting(_ text: String) -> ProbeScript { adding(.paste, "", FieldState(before: field.before + text)) }
    func committing(by input: Probe.Input = .neutralKey) -> ProbeScript {
        adding(input, "Enter", field.committingMarkedText)
    }
    func cancelling(by input: Probe.Input) -> ProbeScript { adding(input, "Escape", FieldState(before: field.before)) }

    func adding(_ input: Probe.Input, _ key: String, _ field: FieldState) -> ProbeScript {
        var script = waiting(pace.betweenKeys)
        script.steps.append(Probe.Step(time: now, input: input, key: key, field: field))
        return script
    }

    var probe: Probe { Probe(steps: steps, end: now + pace.settling) }
}
