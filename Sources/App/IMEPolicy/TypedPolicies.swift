// Each of these writes the policy as the command line does, so both forms have one name in baselines and reports.
// Delays are clamped to between zero and an hour, and counts to what the written form allows.
extension Policy {
    /// What any policy but `imeAware` and `imeLive` can add.
    public struct Option: Sendable {
        fileprivate let text: String

        /// Skips a text equal to the last one asked for.
        public static let distinct = Option(text: "distinct")
        /// Answers a text that was asked for before from memory.
        public static let cache = Option(text: "cache")
        /// Asks for nothing while text is marked.
        public static let outsideComposition = Option(text: "outside-composition")
        /// Leaves out letters that are waiting to become kana: りん for りんｇ.
        public static let skipPending = Option(text: "skip-pending")
        /// Drops an answer if anything was asked later. Without it, one is dropped only if a later one has been shown.
        public static let cancelsOvertaken = Option(text: "responses=cancel")
        /// Shows every answer as it arrives, however old.
        public static let showsEveryAnswer = Option(text: "responses=any")

        /// Treats a text of fewer characters as empty.
        public static func minimumLength(_ count: Int) -> Option {
            Option(text: "min-length=\(min(max(count, 0), 1000))")
        }
    }

    /// Asks for the text outside the composition, whenever that changes.
    public static var commitOnly: Policy { commitOnly(options: []) }
    /// Asks at every edit.
    public static var live: Policy { live(options: []) }
    /// Asks, at every edit, for the text as it stood before: the bug of reading inside should-change.
    public static var earlyRead: Policy { written("early-read") }
    /// Answers from earlier answers where it can, and asks only when that is likely to pay.
    public static var imeAware: Policy { written("ime-aware") }
    /// Like `imeAware`, but it lets no key pass for being short, and so keeps `live`'s time.
    public static var imeLive: Policy { written("ime-live") }

    /// `commitOnly` with options.
    public static func commitOnly(options: [Option]) -> Policy { written("commit-only", options: options) }

    /// `live` with options.
    public static func live(options: [Option]) -> Policy { written("live", options: options) }

    /// Asks `delay` after each edit, and cancels nothing.
    public static func delayedRead(_ delay: Duration, flushOnCommit: Bool = false, options: [Option] = []) -> Policy {
        written("delayed-read:\(delay.written)", flushOnCommit ? "flush-on-commit" : nil, options: options)
    }

    /// Asks once there has been no edit for `delay`, or `maxWait` after the first of them. `leading` also asks at that
    /// first edit, and `flushOnCommit` at a commit.
    public static func debounce(
        _ delay: Duration, maxWait: Duration? = nil, leading: Bool = false, flushOnCommit: Bool = false,
        options: [Option] = []
    ) -> Policy {
        written(
            "debounce:\(delay.written)", maxWait.map { "max-wait=\($0.written)" }, leading ? "leading" : nil,
            flushOnCommit ? "flush-on-commit" : nil, options: options)
    }

    /// Asks `delay` after an edit that finds no timer running. `leading` also asks at that edit, and `flushOnCommit` at
    /// a commit.
    public static func throttle(
        _ delay: Duration, leading: Bool = false, flushOnCommit: Bool = false, options: [Option] = []
    ) -> Policy {
        written(
            "throttle:\(delay.written)", leading ? "leading" : nil, flushOnCommit ? "flush-on-commit" : nil,
            options: options)
    }

    /// `imeAware` with settings.
    ///
    /// - Parameters:
    ///   - pause: How long the typist must pause before a text that is not worth a query gets one.
    ///   - page: An answer of fewer rows than this holds every match.
    ///   - narrows: Whether to work out answers from earlier, complete ones.
    ///   - eager: Whether the first key is worth a query.
    public static func imeAware(pause: Duration? = nil, page: Int? = nil, narrows: Bool = true, eager: Bool = false)
        -> Policy
    {
        written(
            "ime-aware" + (pause.map { ":" + $0.written } ?? ""), page.map { "page=\(min(max($0, 1), 10_000))" },
            narrows ? nil : "narrow=false", eager ? "eager" : nil)
    }

    private static func written(_ parts: String?..., options: [Option] = []) -> Policy {
        let text = (parts.compactMap { $0 } + options.map(\.text)).joined(separator: ",")
        do { return try Policy(text) } catch { preconditionFailure("\(text) should be a policy: \(error)") }
    }
}

extension Duration {
    fileprivate var written: String { min(max(inMilliseconds, 0), Limit.longestWait).plain }
}
