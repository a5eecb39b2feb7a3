import IMEPolicy

/// What all the replies so far say of a path. One reply cannot tell a list that was left out from a misspelt path.
struct PathEvidence: Sendable {
    let path: ReplyPath
    /// What the path leads to, and the setting that holds it.
    private let subject: (noun: String, setting: String)
    private var hasReplies = false
    private var hasList = false
    private var hasRows = false
    private var hasValue: Bool
    private var gap: String?

    /// `isKnownGood` is for a path that found rows in an earlier run.
    init(_ path: String, to noun: String, setting: String, isKnownGood: Bool) {
        self.path = ReplyPath(path)
        subject = (noun, setting)
        hasValue = isKnownGood
    }

    mutating func add(_ finding: ReplyPath.Finding) {
        hasReplies = true
        hasList = hasList || finding.hasList
        hasRows = hasRows || !finding.rows.isEmpty
        hasValue = hasValue || finding.rows.contains { !$0.isEmpty }
        // A gap inside a row says more than one at the top of an empty reply.
        if gap == nil || !finding.rows.isEmpty { gap = finding.gap ?? gap }
    }

    /// Whether every reply said plainly, by a 204 or a null, that it has no rows.
    var isOnlyDeclaredEmpty: Bool { !hasRows && gap == nil }

    /// Set if the path seems to be wrong.
    var doubt: ServiceError? {
        guard hasReplies, !hasValue, hasRows || !hasList else { return nil }
        return ServiceError(
            "no reply has a \(subject.noun) at \(quoted(path.description)): "
                + (gap.map { "there is \($0)" } ?? "every one is empty or null there"), settings: [subject.setting])
    }
}
