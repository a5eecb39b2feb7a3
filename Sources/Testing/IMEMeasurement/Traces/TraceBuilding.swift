import IMEPolicy
import IMESupport

extension Trace.Event {
    /// The field as it stood at `time`, in milliseconds. The key that caused it is only a note.
    public init(time: Double, field: FieldState, key: String? = nil) { self.init(time: time, .state(field, key: key)) }

    /// A key to be typed into the simulated IME: a character, or a name such as `Space`.
    public init(time: Double, key: String) throws(InputError) { self.init(time: time, .key(try Key(name: key))) }

    /// What the field held afterwards. Nil for a key that is still to be typed, and for an action on tokens or focus.
    public var field: FieldState? { if case .state(let field, _) = content { field } else { nil } }

    /// The key's name, where one is known.
    public var key: String? {
        switch content {
        case .key(let key): key.name
        case .state(_, let note): note
        case .action: nil
        }
    }
}

extension Trace {
    /// A search made of these events. It throws where a corpus file with the same events would be refused.
    public init(id: String, target: String? = nil, keyboard: Keyboard? = nil, of events: [Event]) throws(InputError) {
        do {
            if let odd = events.firstIndex(where: { !$0.time.isFinite }) {
                throw InputError("event \(odd + 1): its time is not a number")
            }
            try self.init(json: Trace(id: id, target: target, keyboard: keyboard, events: events).json)
        } catch {
            throw InputError("\(error)", file: "trace \(quoted(id))")
        }
    }

    /// A field that goes through these states at an even pace, from time 0.
    public init(id: String, target: String? = nil, states: [FieldState], every gap: Duration = .milliseconds(170))
        throws(InputError)
    {
        let events = states.enumerated().map { Event(time: Double($0) * gap.inMilliseconds, field: $1) }
        try self.init(id: id, target: target, of: events)
    }

    /// The keys of a script such as `ringo{Space}{Enter}`, from time 0. `gaps` lie between one key and the next, and
    /// the last of them repeats. Replay types them into the simulated IME.
    public init(
        id: String, target: String? = nil, keys script: String, keyboard: Keyboard? = nil,
        gaps: [Duration] = [.milliseconds(170)]
    ) throws(InputError) {
        var events: [Event] = []
        for key in try Key.script(script) {
            let gap = gaps.prefix(events.count).last ?? .zero
            events.append(Event(time: (events.last?.time ?? 0) + gap.inMilliseconds, .key(key)))
        }
        try self.init(id: id, target: target, keyboard: keyboard, of: events)
    }
}

extension Corpus: RandomAccessCollection {
    /// A corpus made in memory. It needs at least one trace, and each id once.
    public init(_ traces: some Sequence<Trace>) throws(InputError) {
        self.init(traces: Array(traces))
        guard !isEmpty else { throw InputError("the corpus has no traces") }
        try Limit.traces.check(count)
        var ids = Set<ExactText>()
        if let repeated = first(where: { !ids.insert(ExactText($0.id)).inserted }) {
            throw InputError("the id \(quoted(repeated.id)) is used twice")
        }
    }

    /// Always 0.
    public var startIndex: Int { 0 }
    /// One past the last trace.
    public var endIndex: Int { traces.count }

    /// The trace at this position.
    public subscript(position: Int) -> Trace { traces[position] }

    /// Writes JSON Lines, whole or not at all.
    public func write(toFile path: String) throws {
        try OutputFile(path: path).write(traces.map { $0.json.text + "\n" }.joined())
    }
}
