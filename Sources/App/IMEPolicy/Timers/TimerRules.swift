/// The policies that decide from edits and the clock, never from answers.
package struct TimerRules: NamedPlan {
    package enum Kind: String, CaseIterable, Sendable {
        case commitOnly = "commit-only"
        case live
        case earlyRead = "early-read"
        case delayedRead = "delayed-read"
        case debounce
        case throttle
        case lodashDebounce = "lodash-debounce"
        case lodashThrottle = "lodash-throttle"

        package var hasTimer: Bool { ![.commitOnly, .live, .earlyRead].contains(self) }
    }

    /// Which edits reach the timer.
    package enum Trigger: String, CaseIterable, Sendable {
        case edit
        /// Those that change the text, as with a React effect.
        case change
        /// Those that change the committed text, which is then all that is read, as with Vue's `v-model`.
        case commit
    }

    /// Which answers reach the screen when they arrive out of order.
    package enum Responses: String, CaseIterable, Sendable {
        case newest, cancel, any
    }

    private enum OptionName: String, CaseIterable {
        case distinct, responses, leading, trailing, cache, on
        case maxWait = "max-wait"
        case minLength = "min-length"
        case flushOnCommit = "flush-on-commit"
        case outsideComposition = "outside-composition"
        case skipPending = "skip-pending"

        var kinds: [Kind] {
            switch self {
            case .maxWait: [.debounce, .throttle, .lodashDebounce]
            case .leading: [.debounce, .throttle, .lodashDebounce, .lodashThrottle]
            case .trailing: [.lodashDebounce, .lodashThrottle]
            case .flushOnCommit, .on: Kind.allCases.filter(\.hasTimer)
            case .distinct, .responses, .cache, .minLength, .outsideComposition, .skipPending: Kind.allCases
            }
        }
    }

    package static var names: [String] { Kind.names }
    package static var optionNames: [String] { OptionName.names }
    package static let usage =
        "commit-only, live, early-read, delayed-read:N, debounce:N, throttle:N, lodash-debounce:N or "
        + "lodash-throttle:N, with distinct, max-wait=N, leading, on=change|commit, min-length=N, flush-on-commit, "
        + "outside-composition, skip-pending, cache or responses=newest|cancel|any"

    package var kind: Kind
    package var delay: Double = 0
    package var maxWait: Double?
    package var trigger = Trigger.edit
    package var asksOnLeadingEdge = false
    package var asksOnTrailingEdge = true
    package var skipsRepeats = false
    package var minimumLength = 0
    package var flushesOnCommit = false
    package var waitsForCompositionEnd = false
    package var skipsPendingLetters = false
    package var keepsAnswers = false
    package var responses = Responses.newest

    package var cancelsOvertaken: Bool { responses == .cancel }

    package init(_ specification: Specification) throws(InputError) {
        let head = specification.head
        kind = try Kind.named(head.name, kind: "policy")
        if kind.hasTimer {
            delay = try head.milliseconds(like: "\(head.name):200")
        } else if head.value != nil {
            throw InputError("\(head.name) takes no delay")
        }
        asksOnLeadingEdge = kind == .lodashThrottle
        for option in specification.options { try apply(option) }
    }

    package func makeSession(for host: any PolicyHost) -> TimerSession { TimerSession(self) }

    private mutating func apply(_ option: Specification.Option) throws(InputError) {
        guard let name = OptionName(rawValue: option.name) else { throw Self.refusal(of: option, in: kind.rawValue) }
        guard name.kinds.contains(kind) else {
            throw option.doesNotApply(to: kind.rawValue, onlyTo: name.kinds.map(\.rawValue))
        }
        switch name {
        case .distinct: skipsRepeats = try option.isOn()
        case .leading: asksOnLeadingEdge = try option.isOn()
        case .trailing: asksOnTrailingEdge = try option.isOn()
        case .cache: keepsAnswers = try option.isOn()
        case .flushOnCommit: flushesOnCommit = try option.isOn()
        case .outsideComposition: waitsForCompositionEnd = try option.isOn()
        case .skipPending: skipsPendingLetters = try option.isOn()
        case .maxWait: maxWait = try option.milliseconds(like: "max-wait=400")
        case .minLength: minimumLength = try option.count(within: 0...1000, like: "min-length=2")
        case .on: trigger = try .named(option.requiredValue(like: "on=commit"), kind: "on value")
        case .responses:
            responses = try .named(option.requiredValue(like: "responses=cancel"), kind: "responses value")
        }
    }
}
