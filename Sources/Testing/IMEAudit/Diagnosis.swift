import IMEMeasurement
import IMEPolicy

/// What is wrong with a search box, and which policy it follows.
package struct Diagnosis: Sendable {
    /// The kinds that were asked for.
    package let kinds: [FaultKind]
    package private(set) var faults: [Fault] = []
    package private(set) var untried: [FaultKind: Obstacle] = [:]
    /// Nil if the box sends nothing, or if no policy comes near.
    package private(set) var fit: PolicyFit?
    /// What the box did with the first traces of `typing`, each by its position there.
    package private(set) var searches: [(trace: Int, log: BoxLog)] = []
    /// Whether the box was seen to send a search.
    package private(set) var asks = false

    /// A policy that would send what the box sent.
    package var behavesLike: Policy? { fit?.isExact == true ? fit?.policy : nil }

    package var passed: [FaultKind] { kinds.filter { !has($0) && untried[$0] == nil } }

    /// The kinds that were not tried, by the reason.
    package var untriedByObstacle: [(obstacle: Obstacle, kinds: [FaultKind])] {
        Obstacle.allCases.map { obstacle in (obstacle, kinds.filter { untried[$0] == obstacle }) }.filter {
            !$1.isEmpty
        }
    }

    /// Words come from `typing`, which may be empty. `progress` is told of each kind before it is looked for, and
    /// of nil before the policy is fitted to at most `fittedTraces` of the traces.
    package init(
        of box: any ProbedBox, typing: [[Moment]], lookingFor kinds: [FaultKind] = FaultKind.allCases,
        fittedTraces: Int = 12, progress: @Sendable (FaultKind?) -> Void = { _ in }
    ) async throws {
        let prober = try await Prober(box, typing: typing)
        self.kinds = FaultKind.allCases.filter(kinds.contains)
        // Once the text is not what was typed, whatever else goes wrong follows from that.
        for kind in [.breaksComposition] + self.kinds.filter({ $0 != .breaksComposition }) where kinds.contains(kind) {
            progress(kind)
            do {
                if has(.breaksComposition) { throw Obstacle.brokenComposition }
                guard var fault = try await kind.check.find(with: prober) else { continue }
                fault.evidence = try await box.evidence(of: fault)
                faults.append(fault)
            } catch let obstacle as Obstacle {
                untried[kind] = obstacle
            }
        }
        guard fittedTraces > 0, !has(.breaksComposition) else { return }
        progress(nil)
        try await fitPolicy(with: prober, typing: typing, limit: fittedTraces)
    }

    package func has(_ kind: FaultKind) -> Bool { faults.contains { $0.kind == kind } }

    private mutating func fitPolicy(with prober: Prober, typing: [[Moment]], limit: Int) async throws {
        // A box may react to keys alone, and so have ignored every paste.
        let typed = try await prober.play(prober.script.typing(prober.longWord).committing().probe)
        asks = prober.asks || !typed.searches.isEmpty
        guard asks || prober.showsRows || typed.finalRows != typed.initialRows else { return }
        let traces = Array(typing.indices.lazy.filter { typing[$0].isPlainSearch(at: prober.pace) }.prefix(limit))
        let probes = traces.map { Probe(typing: typing[$0]).withNeutralKeys }
        let logs = try await prober.play(probes + (asks ? Probe.rhythms(with: prober) : []))
        searches = Array(zip(traces, logs))
        guard asks else { return }
        fit = PolicyFit(
            searches: logs.prefix(traces.count).filter { !$0.moments.typesOnAfterConversion },
            rhythms: Array(logs.dropFirst(traces.count)), latency: prober.abilities.latency,
            tolerance: prober.abilities.timeTolerance, showsAnyAnswer: has(.staleAnswer))
    }
}

extension [Moment] {
    /// Whether it is short, and has no token or scope.
    fileprivate func isPlainSearch(at pace: Pace) -> Bool {
        guard let first, let last else { return false }
        return last.time - first.time < pace.longestPause * 2 && allSatisfy { $0.tokens.isEmpty && $0.scope == nil }
    }

    /// A browser reports that as two edits, and replay as one, so no policy would fit.
    package var typesOnAfterConversion: Bool {
        zip(self, dropFirst()).contains {
            $0.field.isComposing && $1.field.isComposing && $0.field.before != $1.field.before
        }
    }
}
