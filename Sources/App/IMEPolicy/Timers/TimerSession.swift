/// One search box under a timer policy.
package struct TimerSession: PolicySession {
    private let rules: TimerRules
    private var gate: AnswerGate
    private var timer: EditTimer
    private var field = FieldReading.empty
    private var lastAsked = Query.empty

    package init(_ rules: TimerRules) {
        self.rules = rules
        gate = AnswerGate(responses: rules.responses, caches: rules.keepsAnswers)
        timer = EditTimer(rules)
    }

    package var deadline: Double? { timer.deadline }

    @inline(__always)
    package mutating func edited(_ new: FieldReading, at now: Double) -> Reaction {
        let old = field
        field = new
        if rules.flushesOnCommit, old.isComposing, !new.isComposing || new.committed != old.committed {
            timer = EditTimer(rules)
            return ask(reading: new)
        }
        switch rules.kind {
        case .commitOnly: return new.committed == old.committed ? .nothing : ask(new.committed)
        case .live: return ask(reading: new)
        case .earlyRead: return new.reachesShouldChange ? ask(reading: old) : .nothing
        case .delayedRead where !new.reachesShouldChange: return .nothing
        case .delayedRead, .debounce, .throttle, .lodashDebounce, .lodashThrottle:
            return reachesTimer(new, after: old) && timer.edited(at: now) ? ask(reading: new) : .nothing
        }
    }

    package mutating func timerFired(at now: Double) -> Reaction {
        timer.fired(at: now) ? ask(reading: field) : .nothing
    }

    package mutating func answered(_ ask: Ask, _ answer: AnswerKind, at now: Double) -> Reaction {
        gate.answered(ask, answer)
    }

    package func remembers(_ query: Query) -> Bool { gate.remembers(query) }

    private func reachesTimer(_ new: FieldReading, after old: FieldReading) -> Bool {
        switch rules.trigger {
        case .edit: true
        case .change: new.text != old.text
        case .commit: new.committed != old.committed
        }
    }

    private mutating func ask(reading field: FieldReading) -> Reaction {
        if rules.trigger == .commit { return ask(field.committed) }
        return ask(rules.skipsPendingLetters ? field.settled : field.text)
    }

    private mutating func ask(_ wanted: Query) -> Reaction {
        if rules.waitsForCompositionEnd && field.isComposing { return .nothing }
        let query = wanted.length < rules.minimumLength ? .empty : wanted
        if (rules.skipsRepeats || rules.skipsPendingLetters) && query == lastAsked { return .nothing }
        lastAsked = query
        return gate.ask(query)
    }
}
