import IMEPolicy

/// Writes a probe, one action after another.
struct ProbeScript {
    let pace: Pace
    let language: InputLanguage
    /// For the steps to come.
    var order = KeyOrder.linux
    private(set) var steps: [Probe.Step] = []
    private(set) var field = FieldState()
    /// When the next step happens.
    private(set) var now: Double
    /// What committing will put in the place of the marked text, if anything.
    private var candidate: String?

    init(_ pace: Pace, language: InputLanguage) {
        self.pace = pace
        self.language = language
        now = pace.betweenKeys
    }

    func waiting(_ time: Double) -> ProbeScript {
        var script = self
        script.now += time
        return script
    }

    var pausing: ProbeScript { waiting(pace.pause) }

    func typing(_ strokes: some Sequence<ProbeWord.Stroke>, pausing pause: Double = 0) -> ProbeScript {
        strokes.reduce(self) { script, stroke in
            let next = FieldState(
                before: script.field.before + stroke.commits, marked: stroke.marked, after: field.after)
            return script.adding(stroke.key.count == 1 ? .key : .neutralKey, stroke.key, next).waiting(pause)
        }
    }

    func typing(_ word: ProbeWord) -> ProbeScript {
        var script = typing(word.strokes)
        script.candidate = word.candidate
        return script
    }

    /// Adds a word's first key to the marked text.
    func appending(_ word: ProbeWord) -> ProbeScript {
        typing(word.strokes.prefix(1).map { .init(key: $0.key, marked: field.marked + $0.marked) })
    }

    /// Types a character that the IME lets through. A real Space might make a tag and save it, so its key is hidden.
    func typingPlain(_ character: String) -> ProbeScript {
        let next = FieldState(before: field.before + character, after: field.after)
        return character == " " ? adding(.neutralKey, "Space", next) : adding(.key, character, next)
    }

    func pasting(_ text: String) -> ProbeScript {
        adding(.paste, "", FieldState(before: field.before + text, after: field.after))
    }

    func committing() -> ProbeScript {
        adding(
            .neutralKey, candidate == nil ? "Enter" : "Space",
            FieldState(before: field.before + (candidate ?? field.marked), after: field.after))
    }

    /// A blur may save the field, so it is watched, and nothing leaves the page after it.
    var blurring: ProbeScript { adding(.key, "Blur", field.committingMarkedText, watch: pace.pause) }

    /// Commits what is marked, selects all, and erases it.
    var clearing: ProbeScript {
        guard !field.text.isEmpty else { return self }
        let committed = field.isComposing ? adding(.keyless, "", field.committingMarkedText) : self
        return committed.adding(.clear, "Clear", FieldState())
    }

    /// With the caret moved back over the last character, as by a click.
    var movingCaretBack: ProbeScript {
        var script = self
        script.field = FieldState(before: String(field.before.dropLast()), after: field.before.suffix(1) + field.after)
        return script
    }

    func adding(_ input: Probe.Input, _ key: String, _ field: FieldState, watch: Double? = nil) -> ProbeScript {
        var script = waiting(pace.betweenKeys)
        var step = Probe.Step(time: now, input: input, key: key, field: field)
        step.order = order
        step.watch = watch
        script.steps.append(step)
        script.field = field
        script.candidate = nil
        return script
    }

    var probe: Probe { probe(settling: pace.settling) }

    func probe(settling: Double) -> Probe { Probe(steps: steps, end: now + settling, language: language) }
}
