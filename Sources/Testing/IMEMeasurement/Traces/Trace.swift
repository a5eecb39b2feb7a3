import IMEPolicy

/// One search, typed once.
public struct Trace: Sendable {
    package enum Origin: String, CaseIterable, Sendable {
        case person
        /// Typed by a script into a real IME.
        case script
        case synthetic
        case unknown
    }

    /// One key, or one state of the field.
    public struct Event: Sendable {
        package enum Content: Sendable {
            /// To be typed into an IME.
            case key(Key)
            /// As recorded. The key is only a note.
            case state(FieldState, key: String?)
            case action(FieldAction)
        }

        /// In milliseconds, from any origin.
        public package(set) var time: Double
        package var content: Content

        package init(time: Double, _ content: Content) {
            self.time = time
            self.content = content
        }
    }

    /// Names it in results, and pairs it with a baseline's.
    public var id: String
    /// The name of the row that the typist wants.
    public var target: String?
    package var origin = Origin.unknown
    /// What its keys are typed on, if it says.
    public package(set) var keyboard: Keyboard?
    /// By reading, candidates that the built-in IME lists before its own while this trace's keys are typed.
    package var offered: [String: [String]] = [:]
    /// In order of time.
    public package(set) var events: [Event]
    /// Where it was read from, for errors.
    package var place: (file: String, line: Int)?

    package init(
        id: String, target: String? = nil, origin: Origin = .unknown, keyboard: Keyboard? = nil, events: [Event]
    ) {
        self.id = id
        self.target = target
        self.origin = origin
        self.keyboard = keyboard
        self.events = events
    }

    package var duration: Double { (events.last?.time ?? 0) - (events.first?.time ?? 0) }
    package var holdsStates: Bool { events.contains { if case .state = $0.content { true } else { false } } }
    package var holdsKeys: Bool { events.contains { if case .key = $0.content { true } else { false } } }

    /// The trace with its recorded states dropped, so that its noted keys are typed afresh.
    package func keysOnly() throws -> Trace {
        var trace = self
        trace.events = try locating {
            try events.enumerated().map { index, event in
                guard case .state(_, let note) = event.content else { return event }
                guard let note else {
                    throw InputError("event \(index + 1) notes no key, so the trace cannot be typed again")
                }
                return Event(time: event.time, .key(try Key(name: note)))
            }
        }
        return trace
    }

    package func locating<Value>(_ work: () throws -> Value) throws -> Value {
        try InputError.locating(file: place?.file ?? "trace \(quoted(id))", line: place?.line, work)
    }
}
