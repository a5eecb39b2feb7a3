import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What a view model gets wrong with an IME, found by the probes that `imesim audit` types into a page.
public struct ModelAudit: Sendable, CustomStringConvertible {
    /// A kind of fault. Its raw value is the name that `imesim audit` gives it.
    public typealias Fault = FaultKind

    private let diagnosis: Diagnosis
    private let timelines: [Fault: String]
    private let platform: Platform

    /// The faults that were found.
    public var faults: [Fault] { diagnosis.faults.map(\.kind) }
    /// The faults that could not be looked for. The description says why.
    public var untried: [Fault] { Fault.allCases.filter(diagnosis.untried.keys.contains) }
    /// A built-in policy that would send what the model sent, to try in `imesim bench` beside others.
    public var behavesLike: Policy? { diagnosis.behavesLike }

    /// Each fault with its keys, its fix and a timeline, in English.
    public var description: String { text(in: .english) }
    /// The same in Japanese.
    public var japaneseDescription: String { text(in: .japanese) }

    /// In the form of `imesim audit --json`.
    public var json: String {
        let faults = diagnosis.faults.map { fault -> JSON in
            ["kind": .string(fault.kind.rawValue), "keys": .string(fault.probe.keys)]
        }
        let json: JSON = [
            "version": JSON(1), "behaves_like": JSON(behavesLike?.description), "faults": .array(faults),
            "untried": .array(untried.map { .string($0.rawValue) }),
        ]
        return json.text
    }

    private func text(in language: Language) -> String {
        func say(_ line: ModelWording, _ values: [String: any Wordable] = [:]) -> String {
            line(values).text(in: language).printable
        }
        var blocks = diagnosis.faults.map { found in
            let fault = found.kind
            var lines = [
                say(.keys, ["keys": found.probe.keys, "how": found.how]), say(.expected, ["text": found.expected]),
                say(.seen, ["text": found.seen]), say(.fix, ["text": fault.check.fix.forViewModel]),
            ]
            let silent = platform.callbackRules.first { $0.callback == "textDidChange" && !$0.firesWhileComposing }
            if fault == .silentWhileComposing, let silent {
                lines.append(
                    say(.platform, ["platform": platform.name.rawValue, "evidence": silent.evidence.rawValue]))
            }
            return "\(fault.rawValue): \(fault.check.title.text(in: language))\n" + lines.map { "  \($0)\n" }.joined()
                + "\n"
                + (timelines[fault] ?? "")
        }
        var ending = blocks.isEmpty ? [say(.noFaults)] : []
        ending.append(behavesLike.map { say(.behavesLike, ["policy": $0.description]) } ?? say(.behavesLikeNone))
        ending += diagnosis.untriedByObstacle.map {
            say(.notTried, ["kinds": $1.map(\.rawValue).listed, "reason": $0()])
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
            var log = try await model.play([fault.probe])[0]
            var typing = Typing(id: fault.probe.keys, target: nil, eventTimes: [])
            // Silence shows better in a whole search than after one key.
            if fault.kind == .silentWhileComposing, let search = diagnosis.searches.first {
                log = search.log
                typing = scripts[search.trace].typing
            }
            timelines[fault.kind] = log.timeline(of: typing, visibleRows: harness.visibleRows)
        }
        self.init(diagnosis: diagnosis, timelines: timelines, platform: harness.platform)
    }
}
