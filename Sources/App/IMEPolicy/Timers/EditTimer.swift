/// The timers behind the delayed policies. Each event returns whether to ask now.
struct EditTimer {
    private let rules: TimerRules
    private(set) var deadline: Double?
    /// `delayed-read` has a timer for every edit. These wait behind `deadline`.
    private var queued: ArraySlice<Double>?
    private var firstEditSinceFiring = 0.0
    private var hasUnaskedEdit = false
    /// For lodash: the last edit, and its `lastInvokeTime`, which is the last ask or the start of this burst of edits.
    private var lodash: (lastEdit: Double, lastInvocation: Double)?

    init(_ rules: TimerRules) { self.rules = rules }

    @inline(__always)
    mutating func edited(at now: Double) -> Bool {
        switch rules.kind {
        case .commitOnly, .live, .earlyRead:
            return true
        case .delayedRead:
            if deadline == nil {
                deadline = now + rules.delay
            } else if queued?.append(now + rules.delay) == nil {
                queued = [now + rules.delay]
            }
            return false
        case .lodashDebounce, .lodashThrottle:
            return lodashEdited(at: now)
        case .debounce, .throttle:
            let starts = deadline == nil
            if starts { firstEditSinceFiring = now }
            if starts || rules.kind == .debounce {
                deadline = min(now + rules.delay, firstEditSinceFiring + (rules.maxWait ?? .infinity))
            }
            hasUnaskedEdit = !(starts && rules.asksOnLeadingEdge)
            return !hasUnaskedEdit
        }
    }

    mutating func fired(at now: Double) -> Bool {
        deadline = queued?.popFirst()
        switch rules.kind {
        case .commitOnly, .live, .earlyRead: return false
        case .delayedRead: return true
        case .lodashDebounce, .lodashThrottle: return lodashFired(at: now)
        case .debounce, .throttle: return hasUnaskedEdit
        }
    }

    // lodash does not restart its timer at an edit. It lets it fire, and sets another if that was too early.
    // Its throttle is its debounce with the longest wait equal to the delay.

    private var lodashMaxWait: Double? {
        rules.kind == .lodashThrottle ? rules.delay : rules.maxWait.map { max($0, rules.delay) }
    }

    /// Nil before the first edit.
    private var lodashDueTime: Double? {
        lodash.map { min($0.lastEdit + rules.delay, $0.lastInvocation + (lodashMaxWait ?? .infinity)) }
    }

    private mutating func lodashEdited(at now: Double) -> Bool {
        let isDue = now >= lodashDueTime ?? now
        let wasRunning = deadline != nil
        let startsBurst = isDue && (!wasRunning || lodashMaxWait != nil)
        lodash = (lastEdit: now, lastInvocation: startsBurst ? now : lodash?.lastInvocation ?? now)
        if startsBurst || !wasRunning { deadline = now + rules.delay }
        hasUnaskedEdit = !(startsBurst && (wasRunning || rules.asksOnLeadingEdge))
        return !hasUnaskedEdit
    }

    private mutating func lodashFired(at now: Double) -> Bool {
        if let due = lodashDueTime, now < due {
            deadline = due
            return false
        }
        defer { hasUnaskedEdit = false }
        guard rules.asksOnTrailingEdge && hasUnaskedEdit else { return false }
        lodash?.lastInvocation = now
        return true
    }
}
