import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What a view model gets wrong with an IME, found by the probes that `imesim audit` types into a page.
public struct ModelAudit: Sendable, CustomStringConvertible {
    /// A kind of fault. Its raw value is the name that `imesim audit` gives it.
    #if hasAttribute(nonexhaustive)
        @nonexhaustive
    #endif
    public enum Fault: String, CaseIterable, Sendable {
        /// It neither asks nor changes its rows while text is marked, however long the pause.
        case silentWhileComposing = "silent-while-composing"
        /// It ends with other rows after a commit than when the same text is pasted.
        case lostCommit = "lost-commit"
        /// It ends with other rows when an early answer is held back. Only `app.search` can hold one back.
        case staleAnswer = "stale-answer"
        /// It acts on the Return that confirms a composition. It takes `keyDown` to try this.
        case enterSubmits = "enter-submits"
        /// It acts on the Escape that cancels a composition. It takes `keyDown` to try this.
        case escapeCloses = "escape-closes"
        /// It leaves the field with another text than was typed. It takes `text` to try this.
        case breaksComposition = "breaks-composition"
    }

    private let diagnosis: Diagnosis
    private let timelines: [Fault: String]
    private let platform: Platform

    /// The faults that were found.
    public var faults: [Fault] { diagnosis.faults.map { Fault($0.kind) } }
    /// The faults that could not be looked for. The description says why.
    public var untried: [Fault] { Fault.allCases.filter(diagnosis.untried.keys.map(Fault.init).contains) }
    /// A built-in policy that would send what the model sent, to try in `imesim bench` beside others.
    public var behavesLike: Policy? { diagnosis.behavesLike }

    /// Each fault with its keys, its fix and a timeline, in English.
    public var description: String { text(in: .english) }
    /// The same in Japanese.
    public var japaneseDescription: String { text(in: .japanese) }

    /// In the form of `imesim audit --json`.
    public var json: String {
        let faults = diagnosis.faults.map { fault -> JSON in
            ["kind": .string(fault.kind.rawValue), "keys": .string(fault.keys)]
        }
        let json: JSON = [
            "version": JSON(1), "behaves_like": JSON(behavesLike?.description), "faults": .array(faults),
            "untried": .array(untried.map { .string($0.rawValue) }),
        ]
        return json.text
    }

    private func text(in language: Language) -> String {
        func say(_ line: ModelWording, _ values: [String: String] = [:]) -> String {
            line.text(in: language, values).printable
        }
        var blocks = diagnosis.faults.map { found in
            let fault = Fault(found.kind)
            let summary = found.summary(in: language)
            var lines = [
                say(.keys, ["keys": found.keys, "how": summary.how]), say(.expected, ["text": summary.expected]),
                say(.seen, ["text": summary.seen]), say(.fix, ["text": say(fault.fix)]),
            ]
            let silent = platform.callbackRules.first { $0.callback == "textDidChange" && !$0.firesWhileComposing }
            if fault == .silentWhileComposing, let silent {
                lines.append(
                    say(.platform, ["platform": platform.name.rawValue, "evidence": silent.evidence.rawValue]))
            }
            return "\(fault.rawValue): \(summary.title)\n" + lines.map { "  \($0)\n" }.joined() + "\n"
                + (timelines[fault] ?? "")
        }
        var ending = blocks.isEmpty ? [say(.noFaults)] : []
        ending.append(behavesLike.map { say(.behavesLike, ["policy": $0.description]) } ?? say(.behavesLikeNone))
        for obstacle in Obstacle.allCases {
            let kinds = diagnosis.untried.filter { $0.value == obstacle }.map(\.key.rawValue).sorted()
            guard !kinds.isEmpty else { continue }
            ending.append(
                say(.notTried, ["kinds": kinds.joined(separator: ", "), "reason": obstacle.text(in: language)]))
        }
        blocks.append(ending.joined(separator: "\n"))
        return blocks.joined(separator: "\n")
    }
}

extension ModelAudit {
    @MainActor
    init(using player: any Player, of harness: Harness, in time: Harness.Time) async throws {
        let scripts = try harness.scripts()
        let model = try await ProbedModel(player, of: harness, in: time)
        let diagnosis = try await Diagnosis(of: model, typing: scripts.map(\.moments))
        var timelines: [Fault: String] = [:]
        for fault in diagnosis.faults {
            var log = model.logs[fault.probe]
            log?.script.id = fault.keys
            // Silence shows better in a whole search than after one key.
            if fault.kind == .silentWhileComposing, let search = diagnosis.searches.first {
                log = model.logs[search.probe]
                log?.script.id = scripts[search.trace].id
                log?.script.target = scripts[search.trace].target
            }
            timelines[Fault(fault.kind)] = log?.timeline(visibleRows: harness.visibleRows)
        }
        self.init(diagnosis: diagnosis, timelines: timelines, platform: harness.platform)
    }
}

extension ModelAudit.Fault {
    fileprivate init(_ kind: IMEAudit.Fault.Kind) {
        switch kind {
        case .silentWhileComposing: self = .silentWhileComposing
        case .lostCommit: self = .lostCommit
        case .staleAnswer: self = .staleAnswer
        case .enterSubmits: self = .enterSubmits
        case .escapeCloses: self = .escapeCloses
        case .breaksComposition: self = .breaksComposition
        }
    }

    fileprivate var fix: ModelWording {
        switch self {
        case .silentWhileComposing: .fixSilent
        case .lostCommit: .fixLostCommit
        case .staleAnswer: .fixStaleAnswer
        case .enterSubmits: .fixEnter
        case .escapeCloses: .fixEscape
        case .breaksComposition: .fixBreaks
        }
    }
}
