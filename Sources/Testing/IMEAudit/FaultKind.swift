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
    /// It acts on another key that the IME took: an arrow, Tab, Space or Backspace.
    case keyActs = "key-acts"
    /// It ignores an Enter that a Korean IME passes on, though it acts on an ordinary one.
    case enterSwallowed = "enter-swallowed"

    package var check: any FaultCheck.Type {
        switch self {
        case .silentWhileComposing: SilentWhileComposing.self
        case .lostCommit: LostCommit.self
        case .staleAnswer: StaleAnswer.self
        case .enterSubmits: EnterSubmits.self
        case .escapeCloses: EscapeCloses.self
        case .breaksComposition: BreaksComposition.self
        case .keyActs: KeyActs.self
        case .enterSwallowed: EnterSwallowed.self
        }
    }
}

extension [FaultKind] {
    /// The same kinds, with `kind` moved to the front if it is among them.
    func startingWith(_ kind: FaultKind) -> [FaultKind] { filter { $0 == kind } + filter { $0 != kind } }
}
