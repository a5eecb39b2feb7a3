import IMEMeasurement
import IMEPolicy

/// What is wrong with a search box, and which policy it follows.
package struct Diagnosis: Sendable {
    /// What to look for, and with which words.
    package struct Plan: Sendable {
        /// Japanese searches, which supply words and show the policy.
        package var typing: [[Moment]]
        package var kinds = FaultKind.allCases
        package var languages = [InputLanguage.japanese]
        /// The policy is fitted to at most this many of the searches.
        package var fittedTraces = 12
        package var gathersEvidence = true

        package init(typing: [[Moment]]) { self.typing = typing }

        /// Those of `kinds` that these languages can show.
        package var applicableKinds: [FaultKind] {
            FaultKind.allCases.filter { kinds.contains($0) && languages.contains(where: $0.check.applies) }
        }
    }

    /// The kinds that were looked for.
    package let kinds: [FaultKind]
    /// At most one of a kind, in the order of `FaultKind`.
    package private(set) var faults: [Fault] = []
    package private(set) var untried: [FaultKind: Obstacle] = [:]
    /// Nil if the box sends nothing, or if no policy comes near.
    package private(set) var fit: PolicyFit?
    /// What the box did with the plan's first searches, each by its position there.
    package private(set) var searches: [(trace: Int, log: BoxLog)] = []
    /// Whether the box was seen to send a search.
    package private(set) var asks = false

    /// A policy that would send what the box sent.
    package var behavesLike: Policy? { fit?.isExact == true ? fit?.policy : nil }

    package var passed: [FaultKind] { kinds.filter { !has($0) && untried[$0] == nil } }

    /// The kinds that were not tried, by the reason.
    package var untriedByObstacle: [(obstacle: Obstacle, kinds: [FaultKind])] {
        Obstacle.allCases.compactMap { obstacle in
            let stopped = kinds.filter { untried[$0] == obstacle }
            return stopped.isEmpty ? nil : (obstacle, stopped)
        }
    }

    /// For a box of which nothing could be tried.
    package init(_ plan: Plan, stoppedBy obstacle: Obstacle) {
        kinds = plan.applicableKinds
        untried = Dictionary(uniqueKeysWithValues: kinds.map { ($0, obstacle) })
    }

    /// `progress` is told of each kind before it is looked for, and of nil before the policy is fitted.
    package init(of box: any ProbedBox, _ plan: Plan, progress: @Sendable (FaultKind?) -> Void = { _ in }) async throws
    {
        kinds = plan.applicableKinds
        var hasRun: Set<FaultKind> = []
        for language in plan.languages {
            let wanted = kinds.filter { $0.check.applies(to: language) }
            let prober = try await Prober(box, language: language, typing: plan.typing, kinds: wanted)
            var garblesEveryWord = false
            for kind in wanted.startingWith(.breaksComposition) {
                progress(kind)
                do {
                    // Once ordinary text is not what was typed, whatever else goes wrong follows from that.
                    if garblesEveryWord { throw Obstacle.brokenComposition }
                    let fault = try await kind.check.find(with: prober)
                    hasRun.insert(kind)
                    guard let fault else { continue }
                    add(fault)
                    if kind == .breaksComposition {
                        garblesEveryWord = try await BreaksComposition.affectsOrdinaryWords(prober)
                    }
                } catch let obstacle as Obstacle {
                    // Only Japanese words come from the user, so another language's may well find no rows.
                    if !(obstacle.lacksWords && hasRun.contains(kind)) { untried[kind] = untried[kind] ?? obstacle }
                }
            }
            guard language == .japanese, plan.fittedTraces > 0, !garblesEveryWord else { continue }
            progress(nil)
            try await fitPolicy(with: prober, plan)
        }
        faults = kinds.compactMap { kind in faults.first { $0.kind == kind } }
        untried = untried.filter { kind, obstacle in !has(kind) && !(obstacle.lacksWords && hasRun.contains(kind)) }
        for index in faults.indices where plan.gathersEvidence {
            faults[index].evidence = try await box.evidence(of: faults[index])
        }
    }

    package func has(_ kind: FaultKind) -> Bool { faults.contains { $0.kind == kind } }

    /// The first proof of a kind is kept. Later ones add where it shows.
    package mutating func add(_ fault: Fault) {
        untried[fault.kind] = nil
        guard let index = faults.firstIndex(where: { $0.kind == fault.kind }) else { return faults.append(fault) }
        faults[index].orders = KeyOrder.allCases.filter((faults[index].orders + fault.orders).contains)
        faults[index].otherLanguages.append(fault.probe.language)
    }

    private mutating func fitPolicy(with prober: Prober, _ plan: Plan) async throws {
        // A box may react to keys alone, and so have ignored every paste.
        let typed = try await prober.play(prober.script.typing(prober.longWord).committing().probe)
        asks = prober.asks || !typed.searches.isEmpty
        guard asks || prober.showsRows || typed.finalRows != typed.initialRows else { return }
        let plainSearches = plan.typing.indices.lazy.filter { plan.typing[$0].isPlainSearch(at: prober.pace) }
        let traces = Array(plainSearches.prefix(plan.fittedTraces))
        let probes = traces.map { Probe(typing: plan.typing[$0]).withNeutralKeys }
        let logs = try await prober.play(probes + (asks ? Probe.rhythms(with: prober) : []))
        searches = Array(zip(traces, logs))
        guard asks else { return }
        fit = PolicyFit(
            searches: logs.prefix(traces.count).filter { !$0.moments.typesOnAfterConversion },
            rhythms: Array(logs.dropFirst(traces.count)), latency: prober.abilities.latency,
            tolerance: prober.abilities.timeTolerance, showsAnyAnswer: faults.contains(where: StaleAnswer.isOvertaking))
    }
}

extension [Moment] {
    /// Whether it is short, and has no token or scope.
    fileprivate func isPlainSearch(at pace: Pace) -> Bool {
        guard let first, let last else { return false }
        return last.time - first.time < pace.longestPause * 2 && allSatisfy { $0.tokens.isEmpty && $0.scope == nil }
    }

    /// Whether a key commits a conversion and starts the next composition. A browser reports that as two edits, and
    /// replay as one, so no policy would fit such a search.
    fileprivate var typesOnAfterConversion: Bool {
        zip(self, dropFirst()).contains {
            $0.field.isComposing && $1.field.isComposing && $0.field.before != $1.field.before
        }
    }
}
