/// The timers behind the delayed policies. Each event returns whether to ask now.
struct EditTimer {
    private let rules: Policy.Rules
    private(set) var deadline = Double.infinity
    /// `delayed-read` has a timer for every edit. These wait behind `deadline`, from `nextQueued` on.
    private var queued: [Double] = []
    private var nextQueued = 0
    private var firstEditSinceFiring = 0.0
    private var hasUnaskedEdit = false
    private var lastEdit = -Double.infinity
    /// lodash's `lastInvokeTime`: the last ask, or the start of the current burst of edits.
    private var lastInvocation = -Double.infinity

    init(_ rules: Policy.Rules) { self.rules = rules }

    private var isRunning: Bool { deadline < .infinity }

    @inline(__always)
    mutating func edited(at now: Double) -> Bool {
        switch rules.kind {
        case .delayedRead:
            if isRunning { queued.append(now + rules.delay) } else { deadline = now + rules.delay }
            return false
        case .lodashDebounce, .lodashThrottle:
            return lodashEdited(at: now)
        default:
            let starts = !isRunning
            if starts { firstEditSinceFiring = now }
            if starts || rules.kind == .debounce {
                deadline = min(now + rules.delay, firstEditSinceFiring + (rules.maxWait ?? .infinity))
            }
            hasUnaskedEdit = !(starts && rules.asksOnLeadingEdge)
            return !hasUnaskedEdit
        }
    }

    @inline(__always)
    mutating func fired(at now: Double) -> Bool {
        deadline = .infinity
        switch rules.kind {
        case .delayedRead:
            if nextQueued < queued.count {
                deadline = queued[nextQueued]
                nextQueued += 1
            } else {
                (queued, nextQueued) = ([], 0)
            }
            return true
        case .lodashDebounce, .lodashThrottle:
            return lodashFired(at: now)
        default:
            return hasUnaskedEdit
        }
    }

    // lodash does not restart its timer at an edit. It lets it fire, and sets another if that was too early.
    // Its throttle is its debounce with the longest wait equal to the delay.

    private var lodashMaxWait: Double {
        rules.kind == .lodashThrottle ? rules.delay : max(rules.maxWait ?? .infinity, rules.delay)
    }

    private var lodashDueTime: Double {
        lodashMaxWait < .infinity ? min(lastEdit + rules.delay, lastInvocation + lodashMaxWait) : lastEdit + rules.delay
    }

    private mutating func lodashEdited(at now: Double) -> Bool {
        let (isDue, wasRunning) = (now >= lodashDueTime, isRunning)
        lastEdit = now
        hasUnaskedEdit = true
        if isDue && (!wasRunning || lodashMaxWait < .infinity) {
            lastInvocation = now
            deadline = now + rules.delay
            hasUnaskedEdit = !(wasRunning || rules.asksOnLeadingEdge)
        } else if !wasRunning {
            deadline = now + rules.delay
        }
        return !hasUnaskedEdit
    }

    private mutating func lodashFired(at now: Double) -> Bool {
        guard now >= lodashDueTime else {
            deadline = lodashDueTime
            return false
        }
        defer { hasUnaskedEdit = false }
        guard rules.asksOnTrailingEdge && hasUnaskedEdit else { return false }
        lastInvocation = now
        return true
    }
}
