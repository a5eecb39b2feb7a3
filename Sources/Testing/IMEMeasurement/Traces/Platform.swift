import IMEPolicy

/// How a platform reports typing to an app, as data.
public struct Platform: Sendable {
    package enum Name: String, CaseIterable, Sendable {
        case generic, uikit, chromium, firefox, webkit, android
    }

    /// How a fact about a platform is known.
    #if hasAttribute(nonexhaustive)
        @nonexhaustive
    #endif
    public enum Evidence: String, Sendable {
        /// The replay rules' own definition, which claims nothing about a real platform.
        case defined
        /// Run for this project.
        case measured
        /// Taken from others' accounts, and not reproduced.
        case reported
        /// An assumption.
        case unknown
        /// Set by the user.
        case chosen
    }

    package enum Fact: String, CaseIterable, Sendable {
        /// Whether pending letters show as ｋ or k.
        case pendingWidth = "pending-width"
        case commitEdits = "commit-edits"
        case tapReachesShouldChange = "tap-reaches-should-change"
        case latinComposes = "latin-composes"

        package var choices: [String] {
            switch self {
            case .pendingWidth: ["full", "half"]
            case .commitEdits: CommitEdits.names
            case .tapReachesShouldChange, .latinComposes: ["yes", "no"]
            }
        }
    }

    enum CommitEdits: String, CaseIterable {
        /// One edit for the key, even if it also starts the next composition.
        case merged
        /// The commit is an edit of its own.
        case single
        /// The text is reported once more while still composing, then the commit.
        case repeated
        /// The marked text is removed, then put back committed.
        case reinserted
        /// Nothing is reported if the commit leaves the text the same.
        case silent
    }

    package let name: Name
    package private(set) var facts: [Fact: (value: String, evidence: Evidence)]

    /// The replay rules as they are defined: every callback hears of every edit.
    public static let generic = Platform(.generic)
    /// UIKit as others report it. None of it was measured for this project.
    public static let uikit = Platform(.uikit)

    package init(_ name: Name) {
        let values: [(String, Evidence)] =
            switch name {
            case .generic: [("full", .defined), ("merged", .defined), ("yes", .defined), ("no", .defined)]
            case .uikit: [("half", .unknown), ("merged", .unknown), ("yes", .unknown), ("no", .unknown)]
            case .chromium: [("full", .measured), ("single", .measured), ("yes", .unknown), ("no", .unknown)]
            case .firefox: [("full", .measured), ("repeated", .measured), ("yes", .unknown), ("no", .unknown)]
            case .webkit: [("full", .measured), ("reinserted", .measured), ("yes", .unknown), ("no", .unknown)]
            case .android: [("full", .unknown), ("merged", .unknown), ("yes", .unknown), ("yes", .reported)]
            }
        self.name = name
        facts = Dictionary(uniqueKeysWithValues: zip(Fact.allCases, values))
    }

    /// A name, then any facts to set: `uikit,tap-reaches-should-change=no`.
    public init(_ text: String) throws(InputError) {
        let specification = Specification(text)
        self.init(try Name.named(text.prefix { $0 != "," }.trimmed, kind: "platform"))
        for option in specification.options {
            let fact = try Fact.named(option.name, kind: "platform fact")
            let value = try option.requiredValue(like: "\(fact.rawValue)=\(fact.choices[1])")
            guard fact.choices.contains(value) else {
                throw .unknown("\(fact.rawValue) value", value, among: fact.choices)
            }
            facts[fact] = (value, .chosen)
        }
    }

    package func facts(withEvidence evidence: Evidence) -> [String] {
        Fact.allCases.compactMap { fact in
            facts[fact].flatMap { $0.evidence == evidence ? "\(fact.rawValue)=\($0.value)" : nil }
        }
    }

    package var showsHalfWidthPending: Bool { facts[.pendingWidth]?.value == "half" }
    package var composesLatinWords: Bool { facts[.latinComposes]?.value == "yes" }
    package var tapReachesShouldChange: Bool { facts[.tapReachesShouldChange]?.value == "yes" }

    /// The field states that the app is told of for one key, in order.
    package func reportedStates(for stroke: Keystroke) -> [FieldState] {
        guard let committed = stroke.committed,
            let edits = facts[.commitEdits].flatMap({ CommitEdits(rawValue: $0.value) })
        else { return [stroke.field] }
        let previous = stroke.previous
        let ended = FieldState(before: previous.before + committed, after: previous.after)
        let following = ended == stroke.field ? [] : [stroke.field]
        var open = FieldState(
            before: previous.before, marked: edits == .repeated ? committed : "", after: previous.after)
        open.holdsEmptyComposition = open.marked.isEmpty
        switch edits {
        case .merged: return [stroke.field]
        case .single: return [ended] + following
        case .reinserted where committed.isEmpty: return [ended] + following
        case .repeated, .reinserted: return [open, ended] + following
        case .silent: return stroke.field.text == previous.text ? [] : [stroke.field]
        }
    }
}
