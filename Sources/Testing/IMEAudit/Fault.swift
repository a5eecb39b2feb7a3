/// Something that a search box gets wrong with an IME, and the proof of it.
package struct Fault: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case silentWhileComposing = "silent-while-composing"
        case lostCommit = "lost-commit"
        case staleAnswer = "stale-answer"
        case enterSubmits = "enter-submits"
        case escapeCloses = "escape-closes"
        case breaksComposition = "breaks-composition"

        var check: any FaultCheck.Type {
            switch self {
            case .silentWhileComposing: SilentWhileComposing.self
            case .lostCommit: LostCommit.self
            case .staleAnswer: StaleAnswer.self
            case .enterSubmits: EnterSubmits.self
            case .escapeCloses: EscapeCloses.self
            case .breaksComposition: BreaksComposition.self
            }
        }

        var sourceRoles: [SourceLine.Role] { check.sourceRoles }
    }

    package enum Evidence: Sendable {
        /// `rows` are those that the same text shows when it is pasted.
        case silence(text: String, pause: Double, rows: [String])
        case rows(text: String, expected: [String], seen: [String])
        case effects([Effect])
        case text(expected: String, seen: String)
    }

    package let kind: Kind
    package let evidence: Evidence
    /// Where a fault of a key shows. Empty for the other kinds.
    package var orders: [KeyOrder] = []
    package var source: SourceLine?
    /// PNGs in Base64.
    package var picture: String?
    package var expectedPicture: String?
    package let probe: Probe
    /// A probe that ends as `probe` should have.
    let control: Probe?

    /// The shortest keys found that show it.
    package var keys: String { probe.keys }
}

/// Why a fault could not be looked for.
package enum Obstacle: String, CaseIterable, Error, Sendable {
    case noSearch = "no-search"
    case noRows = "no-rows"
    case noRequests = "no-requests"
    case noKey = "no-key"
    case noText = "no-text"
    case brokenComposition = "broken-composition"
}

/// The search for one kind of fault. A false alarm costs more than a miss, so each finding is seen twice.
protocol FaultCheck {
    /// Which of the box's lines to blame, the likeliest first.
    static var sourceRoles: [SourceLine.Role] { get }
    static func obstacle(for prober: Prober) -> Obstacle?
    static func find(with prober: Prober) async throws -> Fault?
}
