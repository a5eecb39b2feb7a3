import IMESupport

/// A kind of fault. Its raw value is the name that `imesim audit` gives it.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum FaultKind: String, CaseIterable, Sendable {
    /// The box neither asks nor changes its rows while text is marked, however long the pause.
    case silentWhileComposing = "silent-while-composing"
    /// It ends with other rows after a commit than when the same text is pasted.
    case lostCommit = "lost-commit"
    /// It ends with other rows when an early answer is held back.
    case staleAnswer = "stale-answer"
    /// It acts on the Enter that confirms a composition.
    case enterSubmits = "enter-submits"
    /// It acts on the Escape that cancels a composition.
    case escapeCloses = "escape-closes"
    /// It leaves the field with another text than was typed.
    case breaksComposition = "breaks-composition"

    package var check: any FaultCheck.Type {
        switch self {
        case .silentWhileComposing: SilentWhileComposing.self
        case .lostCommit: LostCommit.self
        case .staleAnswer: StaleAnswer.self
        case .enterSubmits: EnterSubmits.self
        case .escapeCloses: EscapeCloses.self
        case .breaksComposition: BreaksComposition.self
        }
    }
}

/// All that is known of one kind of fault, for pages and view models alike. Each has a file in `Faults`.
package protocol FaultCheck {
    static var title: Phrase { get }
    static var fix: Fix { get }
    /// Which of a page's lines to blame, the likeliest first.
    static var sourceRoles: [SourceLine.Role] { get }
    /// Nil if the box passes. A false alarm costs a team dearly, so a fault must be seen twice.
    ///
    /// - Throws: An `Obstacle` if the fault cannot be looked for.
    static func find(with prober: Prober) async throws -> Fault?
}
