import IMESupport

/// All that is known of one kind of fault, for pages and view models alike. Each has a file in `Faults`.
package protocol FaultCheck {
    static var title: Phrase { get }
    static var fix: Fix { get }
    static var blame: Blame { get }
    static func applies(to language: InputLanguage) -> Bool
    /// Nil if the box passes. A false alarm costs a team dearly, so a fault must be seen twice.
    ///
    /// - Throws: An `Obstacle` if the fault cannot be looked for.
    static func find(with prober: Prober) async throws -> Fault?
}

extension FaultCheck {
    package static func applies(to language: InputLanguage) -> Bool { true }
}

/// Which line of a page's code a fault comes from.
package enum Blame: Sendable {
    /// Where the fault's probe and its control part ways, on a test of the key.
    case branchOnKey
    /// The same, on a test of whether text is marked.
    case branchOnComposition
    /// Where the field is written to while text is marked.
    case write
    /// Where a search is sent.
    case search
}
