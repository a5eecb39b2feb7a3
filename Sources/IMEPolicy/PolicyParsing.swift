import IMECore

extension Policy.Rules {
    private enum OptionName: String, CaseIterable {
        case distinct, responses, leading, trailing, cache, page, narrow, eager
        case maxWait = "max-wait"
        case minLength = "min-length"
        case flushOnCommit = "flush-on-commit"
        case outsideComposition = "outside-composition"
        case skipPending = "skip-pending"

        var kinds: [Policy.Kind] {
            switch self {
            case .page, .narrow, .eager: [.imeAware]
            case .maxWait: [.debounce, .throttle, .lodashDebounce]
            case .leading: [.debounce, .throttle, .lodashDebounce, .lodashThrottle]
            case .trailing: [.lodashDebounce, .lodashThrottle]
            case .flushOnCommit: [.delayedRead, .debounce, .throttle, .lodashDebounce, .lodashThrottle]
            default: Policy.Kind.allCases.filter { $0 != .imeAware }
            }
        }
    }

    init(_ specification: Specification) throws(InputError) {
        let head = specification.head
        self.init(kind: try Policy.Kind.named(head.name, kind: "policy"))
        switch kind {
        case .commitOnly, .live, .earlyRead:
            if head.value != nil { throw InputError("\(head.name) takes no delay") }
        case .imeAware where head.value == nil:
            delay = IMEAwareSession.defaultPause
        default:
            delay = try Double(milliseconds: head.requiredValue(like: "\(head.name):200"), for: head.name)
        }
        asksOnLeadingEdge = kind == .lodashThrottle
        for option in specification.options { try apply(option) }
    }

    private mutating func apply(_ option: Specification.Option) throws(InputError) {
        let name = try OptionName.named(option.name, kind: "policy option")
        guard name.kinds.contains(kind) else {
            let kinds = name.kinds.map(\.rawValue).joined(separator: ", ")
            throw InputError("\(option.name) does not apply to \(kind.rawValue), only to \(kinds)")
        }
        switch name {
        case .distinct: skipsRepeats = try option.isOn()
        case .leading: asksOnLeadingEdge = try option.isOn()
        case .trailing: asksOnTrailingEdge = try option.isOn()
        case .cache: caches = try option.isOn()
        case .eager: isEager = try option.isOn()
        case .narrow: narrows = try option.isOn()
        case .flushOnCommit: flushesOnCommit = try option.isOn()
        case .outsideComposition: waitsForCompositionEnd = try option.isOn()
        case .skipPending: skipsPendingLetters = try option.isOn()
        case .maxWait: maxWait = try Double(milliseconds: option.requiredValue(like: "max-wait=400"), for: "max-wait")
        case .minLength: minimumLength = try Self.count(option, within: 0...1000, like: "min-length=2")
        case .page: pageSize = try Self.count(option, within: 1...10_000, like: "page=100")
        case .responses:
            responses = try .named(option.requiredValue(like: "responses=cancel"), kind: "responses value")
        }
    }

    private static func count(
        _ option: Specification.Option, within range: ClosedRange<Int>, like example: String
    ) throws(InputError) -> Int {
        let text = try option.requiredValue(like: example)
        guard let count = Int(text), range.contains(count) else {
            throw InputError(
                "\(option.name) needs a whole number from \(range.lowerBound) to \(range.upperBound), not \(quoted(text))"
            )
        }
        return count
    }
}

extension Policy {
    /// Every policy that `text` stands for, where a number may be `FROM..TO/STEP` with both ends included.
    package static func expanding(_ text: String) throws(InputError) -> [Policy] {
        var texts = [""]
        for (index, part) in text.split(separator: ",", omittingEmptySubsequences: false).enumerated() {
            let choices = try choices(for: part).map { index == 0 ? $0 : "," + $0 }
            try Limit.runs.check(texts.count * choices.count)
            texts = texts.flatMap { start in choices.map { start + $0 } }
        }
        return try texts.map { text throws(InputError) in try Policy(text) }
    }

    private static func choices(for part: Substring) throws(InputError) -> [String] {
        guard let separator = part.firstIndex(where: { $0 == ":" || $0 == "=" }) else { return [String(part)] }
        let (name, range) = (part[...separator], part[separator...].dropFirst())
        guard let dots = range.indices.first(where: { range[$0...].hasPrefix("..") }) else { return [String(part)] }
        let rest = range[dots...].dropFirst(2).split(separator: "/", omittingEmptySubsequences: false)
        guard rest.count == 2, let from = Double(decimal: range[..<dots].trimmed),
            let to = Double(decimal: rest[0].trimmed),
            let step = Double(decimal: rest[1].trimmed), from <= to, step >= 0.001
        else { throw InputError("\(quoted(range)) is not a rising range with a step, like 0..500/50") }
        let steps = ((to - from) / step - 1e-9).rounded(.up)
        try Limit.runs.check(Int(min(steps, 1e9)) + 1)
        return ((0..<Int(steps)).map { from + Double($0) * step } + [to]).map { name + $0.plain }
    }
}
